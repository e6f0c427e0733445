import { hash } from 'node:crypto';
import { NOTICES, TEMPLATE_LABELS } from '../trackers/notices.ts';
import { type BugRecord, type Comment, splitThread } from '../bug/record.ts';
import type { ReadContext } from './context.ts';

const labelsIn = (text: string): number => new Set(text.match(TEMPLATE_LABELS)).size;

/** Whether text shows a sign of coming from a tracker. A bug's number or URL is not one. */
export function isThread(text: string): boolean {
  const hasTemplate =
    labelsIn(text) >= 2 &&
    /Description of (?:the )?problem:|Version-Release|How reproducible:|Steps to [Rr]eproduce:/.test(
      text,
    );
  return hasTemplate || Object.values(NOTICES).some((notice) => notice.test(text));
}

// Addresses are left out of the hash, or a masked one could be recovered by brute force.
const PRIVATE_ADDRESS = /\b(?:10|172|192)(?:[.-]\d{1,3}){3}\b/g;

/** A hash of a comment that ignores its white space. */
function fingerprintOf(comment: string, length: number): string {
  return hash('sha256', comment.replace(PRIVATE_ADDRESS, '').replaceAll(/\s+/g, '')).slice(
    0,
    length,
  );
}

/** Reads a thread that has one comment on each line and nothing else: no id, title or names. */
export function readThread(text: string, context: ReadContext): BugRecord {
  const lines = text.split('\n').filter((line) => line.trim());
  // A template whose labels start their own lines is one report that kept its line breaks.
  const isOneReport =
    lines.filter((line) => line.search(TEMPLATE_LABELS) === 0 && labelsIn(line) === 1).length >= 2;
  const sources = isOneReport ? [text] : lines;
  const [first = ''] = sources;
  const firstNumber = labelsIn(first) > 0 || NOTICES.cloneBanner.test(first) ? 0 : 1;
  const comments = sources.map((source, index): Comment => ({
    number: firstNumber + index,
    body: { syntax: isOneReport ? 'plain' : 'flattened', source },
  }));
  const opening = isOneReport ? lines.slice(0, 2).join('') : first;
  return {
    kind: 'bug',
    reference: { tracker: 'thread', key: fingerprintOf(opening, 10), origin: context.source.url },
    fields: {},
    ...splitThread(comments),
    lineage: lines.map((line) => fingerprintOf(line, 3)).join(''),
  };
}
