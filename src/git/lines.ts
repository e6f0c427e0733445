import path from 'node:path';
import type { Header } from '../bug/page.ts';
import { productNamed } from '../bug/product.ts';
import { Masker } from '../privacy/masking/masker.ts';
import type { Report } from '../problems/diagnostic.ts';
import { displayPath } from '../files/paths.ts';
import type { Repository, Settings } from '../settings/settings.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';
import type { TaggedFix, TaggedLine } from '../versions/tagged.ts';
import type { Clone } from './clone.ts';
import { findFix, type Fix } from './fix.ts';
import { findForge, repositoryName } from './forge.ts';
import { gatherClaims, type LinkedPage } from './gather-claims.ts';
import { History } from './history.ts';
import { type Commit, headBit, readLog } from './log.ts';
import { isDay, rangesIn, releaseLines } from './tags.ts';

export interface Reading {
  /** The hash of the first commit, which all clones of a repository share. */
  root: string;
  name: string;
  lines: TaggedLine[];
}

const shortName = (name: string): string => repositoryName(name).toLowerCase();

function commonestProduct(pages: Header[]): string | undefined {
  const products = pages.flatMap(({ bug }) => bug.product ?? []);
  const groups = [...Map.groupBy(products, (product) => product)];
  return groups.toSorted(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/**
 * In a monorepo, every package's later tags contain a commit. Where the bug's components or a scope
 * such as `fix(router):` name packages, the fix is only theirs and the main line's.
 */
function concerns({ bug, fix }: Header & { fix: Fix }, prefix: string, all: string[]): boolean {
  if (!prefix) return true;
  const scopes = fix.commits.flatMap(({ title }) => /^\w+\((.+?)\)!?:/.exec(title)?.[1] ?? []);
  const names = [...scopes, ...(bug.components ?? [])].map(shortName);
  const isNamed = (each: string): boolean => names.includes(shortName(each));
  return isNamed(prefix) || !all.some(isNamed);
}

/** Reads a clone's releases, and which of them have each bug's fix. */
export async function readLines(
  clone: Clone,
  repository: Repository,
  { pages, settings, report }: { pages: LinkedPage[]; settings: Settings; report: Report },
): Promise<Reading> {
  const masker = new Masker(settings.masking);
  const forge = findForge(repository.url, clone.remote, masker);
  const commits = await readLog(clone);
  const history = new History([...commits.values()], headBit(clone));
  const claims = gatherClaims(history, pages, forge.slug);
  const fixed = pages.flatMap((page) => {
    const fix = findFix(page.bug, claims.get(page.bug.id) ?? [], history);
    return fix ? { ...page, fix } : [];
  });

  const name = repositoryName(forge.slug ?? path.basename(clone.folder, '.git'));
  const product = productNamed(
    repository.product ?? commonestProduct(fixed) ?? commonestProduct(pages) ?? name,
    settings.products,
  );
  const addressOf = (commit: Commit): string | undefined => {
    const { pull } = history.landingOf(commit);
    return (pull && forge.link('pull', pull)) || forge.link('commit', commit.hash);
  };
  // A version such as 10.0.0.1 only looks like an address.
  const isPublishable = (text: string): boolean =>
    masker.find(text).every(({ rule }) => rule === 'address');
  const tags = clone.tags.map((tag) => (isPublishable(tag.name) ? tag : { ...tag, name: '' }));
  const releasesByPrefix = releaseLines(tags, commits, [name, product.name, ...product.aliases]);

  const file = displayPath(clone.folder);
  if (releasesByPrefix.size === 0) {
    report({
      severity: 'warning',
      file,
      message: 'has no tag that names a version, so it shows no releases',
      hint: 'If the project has such tags, run `git fetch --tags` there.',
    });
  } else if (!forge.link('commit', '')) {
    report({
      severity: 'notice',
      file,
      message: 'has no remote that is plainly public, so its commits and tags are not linked',
      hint: 'Set its `url` under `repositories` in content/site.yaml.',
    });
  }

  const earliest = (days: (string | undefined)[]): string | undefined =>
    days.filter(isDay).toSorted()[0];
  const missed = history.firstMissed();
  const prefixes = [...releasesByPrefix.keys()];
  const lines = [...releasesByPrefix].map(([prefix, releases]) => ({
    product: product.name,
    prefix,
    releases: releases.map(({ version, date, tag, bit, isPrerelease }) => ({
      version,
      date,
      branchedOn: earliest([date, missed.find((each) => each.tags & bit)?.day]),
      tag,
      url: forge.link('tag', tag),
      isPrerelease: isPrerelease || undefined,
    })),
    fixes: Object.fromEntries(
      fixed
        .filter((each) => concerns(each, prefix, prefixes))
        .toSorted((a, b) => compareNames(a.bug.id, b.bug.id))
        .map(({ bug, fix }): [string, TaggedFix] => [
          bug.id,
          {
            changes: distinct(fix.commits.flatMap((commit) => addressOf(commit) ?? [])),
            landedOn: earliest(fix.commits.map((commit) => history.landingOf(commit).day)),
            ranges: rangesIn(releases, fix.tags),
            reverted: fix.reverted ? rangesIn(releases, fix.reverted) : undefined,
            isOnlyMentioned: fix.isOnlyMentioned || undefined,
          },
        ]),
    ),
  }));
  return { root: history.commits[0]?.hash ?? '', name, lines };
}
