/** `unaffected`: the version is older than the bug. */
export type Answer = 'affected' | 'fixed' | 'unaffected' | 'unknown';

/** Where a fact can be seen. */
export interface Source {
  /** A comment on the bug's page. The report is 0. */
  comment?: number;
  /** Another page of the site, below its base. */
  path?: string;
  /** A page elsewhere, such as a commit's. */
  url?: string;
}

export interface Reason {
  /** A whole sentence. */
  text: string;
  source?: Source;
}

export interface Verdict {
  answer: Answer;
  reasons: Reason[];
  /** What to do now. */
  advice?: Reason;
}
