import type { BlockContent } from 'mdast';
import type { Facts } from './bug.ts';
import type { Stated } from './record.ts';
import type { Reference } from './reference.ts';

/** A comment that may be published. */
export interface Post {
  number: number;
  key?: string;
  author?: string;
  created?: string;
  /** Written by a program, so it is folded and not searched. */
  isNotice?: boolean;
  /** Its author speaks for the project, and so may say which release has the fix. */
  isMaintainer?: boolean;
  blocks: BlockContent[];
}

export interface Body {
  /** The description, in sections. */
  report: BlockContent[];
  attachments: BlockContent[];
  discussion: { posts: Post[]; isWhole: boolean };
}

/** The units in which records of one bug are merged. */
export type Parts = Stated<Facts & Body>;

export type PartName = keyof Parts;

/** What one or more records state about a bug, before anything is inferred from its prose. */
export interface Draft {
  id: string;
  reference: Reference;
  parts: Parts;
  /** When each stated part was last known to be true. Undated is the empty text. */
  dates: Partial<Record<PartName, string>>;
  lineage?: string;
  /** From a page that someone changed by hand. */
  isEdited?: boolean;
}

export function statedNames(parts: Parts): PartName[] {
  return (Object.keys(parts) as PartName[]).filter((name) => parts[name] !== undefined);
}

export function datedAlike(parts: Parts, date: string): Draft['dates'] {
  return Object.fromEntries(statedNames(parts).map((name) => [name, date]));
}
