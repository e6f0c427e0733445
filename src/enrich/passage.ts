import type { Evidence } from '../bug/bug.ts';
import type { Block } from '../markup/nodes.ts';

/** What one person or program wrote, without the text that it quotes or copies. */
export interface Passage {
  /** The description is 0. */
  comment: number;
  blocks: Block[];
  text: string;
  isNotice: boolean;
  /** The day on which a comment was written. */
  date?: string;
  isMaintainer?: boolean;
}

/** A fact read from prose. */
export interface ProseFact extends Evidence {
  value: string;
}
