import { type Block, paragraph, text, textOf } from '../markup/nodes.ts';
import type { Attachment, Comment } from '../model/record.ts';

/** How wiki markup, HTML and ADF show a file. */
const SHOWS_FILE =
  /\[\^|![^\s!][^!]{0,200}\.\w{2,4}[|!]|\/attachment\/|\/thumbnail\/|"type":"media/;

const sourcesOf = (comments: Comment[]): string =>
  comments
    .map(({ body }) => (body.syntax === 'plain' ? '' : JSON.stringify(body.source)))
    .join('\n');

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
  return visible.filter(({ name }) => {
    const written = JSON.stringify(name).slice(1, -1);
    return publicText.includes(written) || !(showsFile || hiddenText.includes(written));
  });
}

/** A public reply may quote a private comment. */
export function withoutQuotesOf(withheld: Comment[], blocks: Block[]): Block[] {
  if (withheld.length === 0) return blocks;
  let isReplyToWithheld = false;
  return blocks.map((block) => {
    const quoted =
      block.type === 'paragraph' && /^\(In reply to .*comment #?(\d+)\)$/.exec(textOf(block))?.[1];
    if (quoted) isReplyToWithheld = withheld.some(({ number }) => number === Number(quoted));
    return isReplyToWithheld && block.type === 'blockquote'
      ? paragraph([text('[masked quotation]')])
      : block;
  });
}
