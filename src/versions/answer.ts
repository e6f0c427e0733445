/** `unaffected`: the version is older than the bug. */
export type Answer = 'affected' | 'fixed' | 'unaffected' | 'unknown';

/** Where a fact can be seen. */
export interface Source {
  /** A comment on the bug's page. The report is 0. */
  comment?: number;
  /** The bug in its tracker. */
  isRecord?: boolean;
  isArticle?: boolean;
  isWorkaround?: boolean;
  /** The page of another bug, a release or an advisory, by its name. */
  bug?: string;
  release?: string;
  advisory?: string;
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
