import { component } from '../markup/components.ts';
import type { Block } from '../markup/nodes.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { compact } from '../bug/compact.ts';
import { RecordError } from '../problems/diagnostic.ts';
import type { Body, Post } from '../bug/draft.ts';
import { FORMAT_VERSION } from '../schema/format-version.ts';
import type { Header, Page } from '../bug/page.ts';
import { sign } from './checksum.ts';
import { frontmatterSchema, headerOf } from './schema.ts';
import { toYaml } from './yaml.ts';

/** Returns the page's text, and the header that reading it back would give. */
export function writePage({ bug, record, body }: Page): { text: string; header: Header } {
  // Parsing also puts the keys in the schema's order.
  const checked = frontmatterSchema.safeParse({ ...bug, record, formatVersion: FORMAT_VERSION });
  if (!checked.success) {
    const [issue] = checked.error.issues;
    throw new RecordError(`its ${issue?.path.join('.')} ${issue?.message}`);
  }
  const data = compact(checked.data) as typeof checked.data;
  const frontmatter = toYaml(data);
  const content = toMarkdown(blocksOf(body));
  return {
    text: sign(`---\n${frontmatter}---\n${content && `\n${content}`}`),
    header: headerOf(data),
  };
}

function blocksOf({ report, attachments, discussion }: Body): Block[] {
  return [
    ...report,
    ...(attachments.length > 0 ? [component('Attachments', {}, attachments)] : []),
    ...discussion.posts.map(commentOf),
  ];
}

function commentOf({ number, key, author, created, isNotice, isMaintainer, blocks }: Post): Block {
  const attributes = {
    number: String(number),
    author,
    authorRole: isMaintainer ? 'maintainer' : undefined,
    created,
    trackerId: key,
    kind: isNotice ? 'notice' : undefined,
  };
  return component('Comment', attributes, blocks);
}
