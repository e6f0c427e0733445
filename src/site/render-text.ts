import fs from 'node:fs';
import { type Address, Directory } from '../catalog/directory.ts';
import type { Block } from '../markup/nodes.ts';
import { parseDocument } from '../markup/parse.ts';
import { readBody, type StoredPage } from '../store/read.ts';
import { type Bug, evidenceFor } from '../bug/bug.ts';
import type { Body } from '../bug/draft.ts';
import type { Provenance } from '../bug/page.ts';
import { documentOf, type SearchDocument } from '../search/build/document.ts';
import { renderBody, type RenderedBody } from './body.ts';

export interface TextJob {
  bug: Pick<
    Bug,
    'id' | 'title' | 'components' | 'error' | 'workaround' | 'releaseNote' | 'evidence'
  >;
  record: Provenance;
  /** Its generated page. A bug that an article describes has none. */
  page?: StoredPage;
  article: Block[];
}

export interface TextContext {
  base: string;
  /** The addresses of all the bugs. As a file, each thread reads them once and not with every batch. */
  addressesFile: string;
}

export interface RenderedText {
  body: RenderedBody;
  document: SearchDocument;
}

let known: { file: string; directory: Directory } | undefined;

function directoryIn(file: string): Directory {
  if (known?.file !== file)
    known = {
      file,
      directory: new Directory(JSON.parse(fs.readFileSync(file, 'utf8')) as Address[]),
    };
  return known.directory;
}

/** Parses one bug's text, once, for both its page and the search indexes. */
export function renderText(
  { bug, record, page, article }: TextJob,
  context: TextContext,
): RenderedText {
  const body: Body = page
    ? readBody(page, record)
    : { report: article, attachments: [], discussion: { posts: [], isWhole: true } };
  const { workaround = '', releaseNote = '' } = bug;
  const notes = {
    workaround: parseDocument(workaround),
    // A workaround that is the end of the note stands once, on its own.
    releaseNote: parseDocument(
      workaround && releaseNote.endsWith(workaround)
        ? releaseNote.slice(0, -workaround.length)
        : releaseNote,
    ),
    article: page ? article : [],
  };
  const isWorkaroundLifted = evidenceFor(bug, 'workaround')?.comment === 0;
  return {
    body: renderBody(
      { id: bug.id, reference: record, body, ...notes, isWorkaroundLifted },
      directoryIn(context.addressesFile),
      context.base,
    ),
    document: documentOf({ ...bug, body, notes: Object.values(notes).flat() }),
  };
}

export const renderTextTask = { module: import.meta.url, run: renderText };
