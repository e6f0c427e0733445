export type SectionKind =
  | 'problem'
  | 'version'
  | 'reproducibility'
  | 'steps'
  | 'actual'
  | 'expected'
  | 'workaround'
  | 'other';

const OUTCOME = '(?:results?|behaviou?r|outcome|output)';

/** The headings of the report templates that trackers ship and that teams commonly write. */
const HEADINGS: [SectionKind, string][] = [
  [
    'problem',
    String.raw`description of (?:the )?(?:problem|issue)|(?:problem|issue|bug) description|describe the bug|description|(?:the )?problem|issue|what happened\??`,
  ],
  [
    'version',
    String.raw`version-release number(?: of (?:selected|the following) components?)?(?: \(if applicable\))?|(?:affected )?versions?|(?:test )?environment`,
  ],
  ['reproducibility', 'how reproducible|reproducibility|reproducible'],
  [
    'steps',
    'steps? to (?:reproduce|repro|replicate)(?: (?:the )?(?:issue|problem|bug))?|(?:how )?to reproduce|(?:repro|reproduction|reproducible|test) steps|repro sequence|reproduction|steps',
  ],
  ['actual', `(?:actual|observed|current) ${OUTCOME}|actual`],
  ['expected', String.raw`expected ${OUTCOME}|expected|what did you expect to happen\??`],
  ['workaround', '(?:known |possible |temporary )?work[- ]?arounds?'],
  ['other', 'additional (?:info|information|notes|context)|extra info'],
];

const WHOLE_HEADINGS = HEADINGS.map(
  ([kind, pattern]) => [kind, new RegExp(String.raw`^(?:${pattern})\s?:?$`, 'i')] as const,
);

const LEADING_LABEL = new RegExp(
  String.raw`^(${HEADINGS.map(([, pattern]) => pattern).join('|')})\s?:(?:\s+|$)`,
  'i',
);

export function sectionKindOf(heading: string): SectionKind | undefined {
  const text = heading.trim();
  return text.length > 80 ? undefined : WHOLE_HEADINGS.find(([, whole]) => whole.test(text))?.[0];
}

/** Splits a line such as `Actual results: it hangs` into the template's label and the answer. */
export function splitLabel(line: string): { label: string; answer: string } | undefined {
  const match = LEADING_LABEL.exec(line);
  if (!match) return undefined;
  const [matched, label = ''] = match;
  const answer = line.slice(matched.length);
  // `Version: 2` is as often a row of a listing or a log as it is a heading.
  const isDistinctive = label.includes(' ') || /^(workaround|reproducible)/i.test(label);
  const startsLikeHeading = /^[A-Z]/.test(label) || label.includes(' ');
  return startsLikeHeading && (isDistinctive || !answer) ? { label, answer } : undefined;
}
