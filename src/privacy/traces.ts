import type { Attachment, Comment } from '../bug/record.ts';

/** How wiki markup, HTML and ADF show a file. */
const SHOWS_FILE =
  /\[\^|![^\s!][^!]{0,200}\.\w{2,4}[|!]|\/attachment\/|\/thumbnail\/|"type":"media/;

const sourcesOf = (comments: Comment[]): string =>
  comments
    .map(({ body }) => (body.syntax === 'plain' ? '' : JSON.stringify(body.source)))
    .join('\n');

const asWritten = (name: string): string => JSON.stringify(name).slice(1, -1);

/**
 * The file names that the text contains in full: `catalog.txt` and `old log.txt` do not name
 * `log.txt`.
 */
function namedIn(sources: string, attachments: Attachment[]): Set<string> {
  const named = new Set<string>();
  const longestFirst = attachments.map(({ name }) => name).toSorted((a, b) => b.length - a.length);
  let rest = sources;
  for (const name of longestFirst.filter(Boolean)) {
    const written = asWritten(name);
    rest = rest.replaceAll(written, (_, start: number, whole: string) => {
      const end = start + written.length;
      // The sources are JSON, so a line end before a name appears as `\n`.
      const continues =
        /(?<!\\(?=[nrt]))[\p{L}\d_.-]$/u.test(whole.slice(Math.max(0, start - 2), start)) ||
        /^\.?[\p{L}\d_-]/u.test(whole.slice(end, end + 2));
      if (continues) return written;
      named.add(name);
      return ' ';
    });
  }
  return named;
}

/**
 * Jira marks no attachment as private, and a comment may show one without naming it. So when a
 * withheld comment shows any file, only the files that public text names are published.
 */
export function publicAttachments(
  attachments: Attachment[],
  withheld: Comment[],
  all: Comment[],
): Attachment[] {
  const visible = attachments.filter(({ isPrivate }) => !isPrivate);
  if (withheld.length === 0) return visible;
  const [hiddenText, publicText] = [
    sourcesOf(withheld),
    sourcesOf(all.filter((comment) => !withheld.includes(comment))),
  ];
  const showsFile = SHOWS_FILE.test(hiddenText);
  const named = namedIn(publicText, attachments);
  return visible.filter(
    ({ name }) => named.has(name) || !(showsFile || hiddenText.includes(asWritten(name))),
  );
}
