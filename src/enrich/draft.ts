import { type Block, heading, link, paragraph, text } from '../markup/nodes.ts';
import { forEachNode, transform } from '../markup/transform.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { datedAlike, type Draft, type Parts } from '../bug/draft.ts';
import { type Attachment, dateOf } from '../bug/record.ts';
import { projectOf, mayBeSameBug, referenceInUrl, urlOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import type { PublicRecord } from '../privacy/gate.ts';
import { foldQuotedReplies, isNotice, splitCopiedThread } from './folds.ts';
import { linkMentions } from './mentions.ts';
import type { MentionContext } from '../trackers/tracker.ts';
import { addressOf, linkTo } from './naming.ts';
import { arrangeReport, demoteHeadings } from './sections.ts';

/** Lays one record out as the parts of a page: sections, folds and cross-links. */
export function draftOf(id: string, record: PublicRecord): Draft {
  const { reference, description, discussion } = record;
  const self = { id, reference };
  const setting = mentionContext(record);
  const crossLink = (blocks: Block[]): Block[] =>
    linkMentions(blocks, setting, (target) =>
      mayBeSameBug(target, reference) ? undefined : addressOf(self, target),
    );
  const noteOf = (blocks: Block[] | null | undefined): string | null | undefined =>
    blocks && (toMarkdown(crossLink(markBackticks(demoteHeadings(blocks, 3)))).trim() || null);

  const { links, ...fields } = record.fields;
  const parts: Parts = {
    ...fields,
    sourceUrl: urlOf(reference),
    links: links && links.map(({ type, target }) => linkTo(self, type, target)),
    releaseNote: noteOf(record.releaseNote),
    workaround: noteOf(record.workaround),
    report: description === undefined ? undefined : crossLink(reportOf(record)),
    attachments: record.attachments && listOf(record.attachments),
    discussion: discussion && {
      isWhole: discussion.isWhole,
      posts: foldQuotedReplies(discussion.posts, description ?? []).map((post) => ({
        ...post,
        isNotice: isNotice(post),
        blocks: crossLink(demoteHeadings(post.blocks, 4)),
      })),
    },
  };
  return {
    id,
    reference,
    parts,
    dates: datedAlike(parts, dateOf(fields)),
    lineage: record.lineage,
  };
}

function reportOf({ description, environment }: PublicRecord): Block[] {
  const [own, copied] = splitCopiedThread(description ?? []);
  const setUp = environment?.length
    ? arrangeReport([heading(2, [text('Environment')]), ...environment])
    : [];
  return [...arrangeReport(own), ...demoteHeadings(copied, 3), ...setUp];
}

function mentionContext({
  reference,
  fields,
  description,
  discussion,
}: PublicRecord): MentionContext {
  const known: Reference[] = fields.links?.map(({ target }) => target) ?? [];
  forEachNode(
    [description ?? [], discussion?.posts.flatMap(({ blocks }) => blocks) ?? []].flat(),
    (node) => {
      const target = node.type === 'link' && referenceInUrl(node.url);
      if (target) known.push(target);
    },
  );
  const projects = [...known, reference].map(
    (each) => [projectOf(each) ?? '', each.origin] as const,
  );
  return { own: reference, projects: new Map(projects) };
}

/** Release notes are typed into plain fields, but written for AsciiDoc or Markdown. */
function markBackticks(blocks: Block[]): Block[] {
  return transform(blocks, (node) => {
    if (node.type !== 'text') return undefined;
    return node.value
      .split(/(?<![`\w])`([^`\s](?:[^`\n]{0,200}[^`\s])?)`(?!`)/)
      .map((value, index) => ({ type: index % 2 ? 'inlineCode' : 'text', value }));
  });
}

function listOf(attachments: Attachment[]): Block[] {
  const children = attachments.map(({ name, description, url }) => {
    const label = url ? link(url, [text(name)]) : text(name);
    const line = description && description !== name ? [label, text(`: ${description}`)] : [label];
    return { type: 'listItem' as const, spread: false, children: [paragraph(line)] };
  });
  return children.length > 0 ? [{ type: 'list', spread: false, children }] : [];
}
