import fs from 'node:fs';
import { type Address, Directory } from '../catalog/directory.ts';
import type { Block } from '../markup/nodes.ts';
import { parseDocument } from '../markup/parse.ts';
import { readBody, type StoredPage } from '../store/read.ts';
import type { Bug } from '../bug/bug.ts';
import type { Body } from '../bug/draft.ts';
import type { Provenance } from '../bug/page.ts';
import { documentOf, type SearchDocument } from '../search/build/document.ts';
import { corpusOf } from '../search/build/corpus.ts';
import { BUGS_PER_PART, writePart } from './text-part.ts';
import { renderBody, type RenderedBody } from './body.ts';
import { withoutThread } from './without-thread.ts';

export interface TextJob {
  bug: Pick<Bug, 'id' | 'title' | 'components' | 'error' | 'workaround' | 'cause' | 'releaseNote'>;
  record: Provenance;
  /** Its generated page. A bug that an article describes has none. */
  page?: StoredPage;
  article: Block[];
}

export interface TextContext {
  base: string;
  hasThreads: boolean;
  /** The addresses of all the bugs. As a file, each thread reads them once and not with every batch. */
  addressesFile: string;
}

export interface PartJob {
  folder: string;
  jobs: TextJob[];
}

interface RenderedText {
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
function renderText({ bug, record, page, article }: TextJob, context: TextContext): RenderedText {
  const stored: Body = page
    ? readBody(page, record)
    : { report: article, attachments: [], discussion: { posts: [], isWhole: true } };
  const body = context.hasThreads ? stored : withoutThread(stored);
  const omittedComments = context.hasThreads
    ? []
    : stored.discussion.posts.map(({ number }) => number);
  const { workaround = '', cause = '', releaseNote = '' } = bug;
  const notes = {
    workaround: parseDocument(workaround),
    cause: parseDocument(cause),
    // A workaround that is the end of the note stands once, on its own.
    releaseNote: parseDocument(
      workaround && releaseNote.endsWith(workaround)
        ? releaseNote.slice(0, -workaround.length)
        : releaseNote,
    ),
    article: page ? article : [],
  };
  return {
    body: renderBody(
      { id: bug.id, reference: record, body, ...notes, omittedComments },
      directoryIn(context.addressesFile),
      context.base,
    ),
    document: documentOf({ ...bug, body, notes: Object.values(notes).flat() }),
  };
}

export function renderPart({ folder, jobs }: PartJob, context: TextContext): void {
  const texts = jobs.map((job) => renderText(job, context));
  const bodies = texts.map(({ body }) => body);
  const corpus = corpusOf(texts.map(({ document }) => document));
  const summaries = bodies.map(({ workaround, mentions, bugLinks }) => ({
    workaround,
    mentions,
    bugLinks,
  }));
  writePart(folder, { summaries, bodies, ...corpus });
}

export const renderPartTask = {
  module: import.meta.url,
  run: renderPart,
  bugsPerItem: BUGS_PER_PART,
};
