/** What a record knows that its markup refers to. */
export interface MarkupContext {
  /** Where an attachment can be seen, and what relative links are relative to. */
  sourceUrl?: string;
  /** Whether links such as `/bugs/bz-1/` and `#fix` are kept as they are. */
  keepsLocalLinks?: boolean;
  /** Shows a mention of a person without the name that the markup carries. */
  hidesNames?: boolean;
  attachmentUrls?: Map<string, string>;
  /** Display names by login. */
  people?: Map<string, string>;
}

export function attachmentUrl(name: string, context: MarkupContext): string {
  return context.attachmentUrls?.get(name) ?? context.sourceUrl ?? '';
}
