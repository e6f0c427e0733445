/** Just under the longest string that V8 can hold. */
export const MAX_FILE_BYTES = 500_000_000;

/** The description and comments of one bug, together. */
export const MAX_RECORD_CHARACTERS = 50_000_000;

/** Levels of XML elements, or of lists, quotes and other markup. */
export const MAX_NESTING = 100;

/** A wider table is set as paragraphs. */
export const MAX_COLUMNS = 50;
