import { unfolded } from '../markup/components.ts';
import { type Block, textOf } from '../markup/nodes.ts';
import { type Bug, type Evidence, type Facts, isDefect } from '../bug/bug.ts';
import { type Body, type Draft, type Post, statedNames } from '../bug/draft.ts';
import { distinctLinks } from '../bug/link.ts';
import type { Page, Provenance } from '../bug/page.ts';
import { productNamed, type ProductNames } from '../bug/product.ts';
import { dateOf } from '../bug/record.ts';
import { projectOf, labelOf } from '../trackers/reference.ts';
import type { State } from '../bug/state.ts';
import { sortVersions } from '../versions/version.ts';
import { findPackages } from './packages.ts';
import { findCause } from './cause.ts';
import { findChanges } from './changes.ts';
import { findClosingReason, findDismissal } from './dismissal.ts';
import { findError } from './error.ts';
import { findClaimedOriginal, findLinks } from './links.ts';
import { findAdvisories, findBackports, findState } from './outcome.ts';
import type { ProseFact, Passage } from './passage.ts';
import { deriveTitle } from './title.ts';
import { findVersions } from './versions.ts';
import { findWorkaround } from './workaround.ts';

/** Completes a draft with what its prose says, each fact with the comment that it came from. */
export function pageOf(draft: Draft, products: ProductNames[]): Page {
  const { report, attachments, discussion, ...fields } = draft.parts;
  const body: Body = {
    report: report ?? [],
    attachments: attachments ?? [],
    discussion: discussion ?? { posts: [], isWhole: false },
  };
  const facts: Facts = Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== null && value !== undefined),
  );
  const evidence: Evidence[] = [];
  const learn = (findings: ProseFact[]): void => {
    for (const finding of findings) evidence.push(...apply(facts, finding));
  };

  const passages = passagesOf(body, facts.reporter);
  const errors = findError(passages, facts);
  if (!facts.title) learn(deriveTitle(passages, errors[0], draft.reference));
  if (!facts.state) learn(findState(passages));
  learn(findDismissal(passages, facts));
  learn(findClosingReason(passages, facts));
  const state = (facts.state ??= 'unknown');
  dropOutdated(facts);
  const { name, aliases } = productNamed(facts.product ?? '', products);
  learn(errors);
  learn(
    findVersions(
      passages,
      facts,
      facts.product ? [name, ...aliases, projectOf(draft.reference) ?? ''] : [],
    ),
  );
  if (state === 'fixed' || state === 'unknown') learn(findAdvisories(passages));
  if (state === 'fixed') learn(findBackports(passages));
  if (state === 'fixed' && !facts.changes) learn(findChanges(passages, draft.reference));
  if (!facts.workaround) learn(findWorkaround(passages, facts));
  if (isDefect(facts)) learn(findCause(passages, facts));

  // A notice of a duplicate stays in the thread after the bug is reopened.
  const inProse = findLinks(draft, passages, fields.title ?? undefined).map((link) =>
    link.type === 'duplicate-of' && state !== 'duplicate'
      ? { ...link, type: 'mentions' as const }
      : link,
  );
  const stated = [...(facts.links ?? []), ...inProse];
  const lacksOriginal =
    state === 'duplicate' && stated.every(({ type }) => type !== 'duplicate-of');
  const claimed = lacksOriginal && findClaimedOriginal(draft, passages, facts.closed);
  const links = distinctLinks(claimed ? [...stated, claimed] : stated);
  const bug: Bug = {
    ...facts,
    ...findPackages(passages, facts),
    id: draft.id,
    title: facts.title ?? labelOf(draft.reference),
    state,
    links,
    evidence,
  };
  return { bug, record: provenanceOf(draft), body };
}

export function passagesOf({ report, discussion }: Body, reporter = 'Reporter'): Passage[] {
  const passage = (comment: number, all: Block[], post?: Post): Passage => {
    const blocks = unfolded(all);
    const { isNotice = false, isMaintainer } = post ?? {};
    return {
      comment,
      blocks,
      text: textOf(blocks),
      isNotice,
      isMaintainer,
      isReporter: !post || post.author === reporter,
      author: post?.author,
      date: post?.created?.slice(0, 10),
    };
  };
  return [
    passage(0, report),
    ...discussion.posts.map((post) => passage(post.number, post.blocks, post)),
  ];
}

const LISTS = [
  'foundIn',
  'absentIn',
  'mergedIn',
  'backportedTo',
  'verifiedIn',
  'fixedIn',
  'advisories',
  'changes',
] as const;
const isList = (fact: string): fact is (typeof LISTS)[number] =>
  LISTS.some((name) => name === fact);

/** Adds a finding to the facts, and gives its evidence unless the fact was already known. */
function apply(facts: Facts, { fact, value, comment }: ProseFact): Evidence[] {
  if (isList(fact)) {
    if (facts[fact]?.includes(value)) return [];
    const values = [...(facts[fact] ?? []), value];
    facts[fact] = fact === 'advisories' || fact === 'changes' ? values : sortVersions(values);
    return [{ fact, value, comment }];
  }
  if (fact === 'state') facts.state = value as State;
  else Object.assign(facts, { [fact]: value });
  return [{ fact, comment }];
}

/** A thin newer record can reopen a bug without stating the fields that closing it had filled. */
function dropOutdated(facts: Facts): void {
  if (facts.state !== 'fixed' && facts.state !== 'unknown') facts.fixedIn = undefined;
  if (facts.state === 'open') Object.assign(facts, { resolution: undefined, closed: undefined });
}

function provenanceOf({ reference, parts, dates, lineage }: Draft): Provenance {
  const isEmpty = (value: unknown): boolean =>
    value === null || (Array.isArray(value) && value.length === 0);
  const names = statedNames(parts).toSorted();
  const usualDate = dateOf(parts);
  const otherDates = names
    .filter((name) => dates[name] !== usualDate)
    .map((name) => [name, dates[name]]);
  return {
    ...reference,
    comments: parts.discussion ? (parts.discussion.isWhole ? undefined : 'some') : 'none',
    blank: names.filter((name) => isEmpty(parts[name])),
    dates: otherDates.length > 0 ? Object.fromEntries(otherDates) : undefined,
    lineage,
  };
}
