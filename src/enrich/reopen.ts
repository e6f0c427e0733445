import { datedAlike, type Draft, type Parts } from '../bug/draft.ts';
import type { Page } from '../bug/page.ts';
import { dateOf } from '../bug/record.ts';
import { labelOf } from '../trackers/reference.ts';
import { isClosedByDefault } from './dismissal.ts';

/** Takes a stored page back to what its records stated, so that newer records can merge with it. */
export function draftOfPage({ bug, record, body }: Page): Draft {
  const { id, evidence = [], ...facts } = bug;
  const { blank = [], dates, comments, lineage, isTrimmed: _, ...reference } = record;
  const parts: Parts = {
    ...facts,
    title: facts.title === labelOf(reference) ? undefined : facts.title,
    state: facts.state === 'unknown' && !facts.status ? undefined : facts.state,
    links: facts.links?.filter(({ type }) => type !== 'mentions'),
    // These are read from the thread alone, and are read again after the merge.
    updates: undefined,
    seenInBuilds: undefined,
    claimedInBuilds: undefined,
    claimedInReleases: undefined,
    disputedIn: undefined,
    report: body.report,
    attachments: body.attachments,
    discussion: comments === 'none' ? undefined : body.discussion,
  };
  for (const { fact, value } of evidence) {
    const known = parts[fact];
    Object.assign(parts, {
      [fact]: Array.isArray(known) ? known.filter((item) => item !== value) : undefined,
    });
  }
  if (isClosedByDefault(facts)) parts.state ??= 'fixed';
  for (const [name, value] of Object.entries(parts)) {
    if (Array.isArray(value) && value.length === 0) Object.assign(parts, { [name]: undefined });
  }
  for (const name of blank) parts[name] = null;
  return {
    id,
    reference,
    parts,
    dates: { ...datedAlike(parts, dateOf(facts)), ...dates },
    lineage,
  };
}
