import type { ArticleHeader } from './article-schema.ts';
import { demoteHeadings } from '../enrich/sections.ts';
import type { Block } from '../markup/nodes.ts';
import type { Facts } from '../bug/bug.ts';
import { InputError, type Problem, type Report } from '../problems/diagnostic.ts';
import { referenceInUrl } from '../trackers/reference.ts';
import { isAmong } from '../text/among.ts';
import { type Entry, entryOf } from './entry.ts';

export interface Article {
  file: string;
  header: Pick<ArticleHeader, 'id' | 'corrects' | 'hidden' | 'featured'>;
  /** Those of its frontmatter, and the workaround and cause that its text gives. One that it removes is `undefined`. */
  facts: Facts;
  blocks: Block[];
  /** Its text without that workaround and cause. */
  rest: Block[];
}

interface Scope {
  entries: Map<string, Entry>;
  isRestricted: (id: string) => boolean;
  report: Report;
}

/** Adds people's own pages to the imported ones, then applies their corrections. */
export function applyArticles(articles: Article[], scope: Scope): void {
  const ids = articles.filter(({ header }) => header.id);
  const problems = [...Map.groupBy(ids, ({ header }) => header.id).values()].flatMap(
    ([first, ...others]) =>
      others.map(({ file }): Problem => ({
        file,
        place: 'id',
        message: `is also the id in ${first?.file}`,
      })),
  );
  if (problems.length > 0) throw new InputError(...problems);

  for (const article of articles) if (!article.header.corrects) addPage(article, scope);
  // An article may correct a thread under the id that another article gives it.
  const corrections = articles
    .filter(({ header }) => header.corrects)
    .toSorted((a, b) => Number(!a.header.id) - Number(!b.header.id));
  for (const article of corrections) correct(article, scope);
}

function attach({ file, header }: Article, entry: Entry): Entry {
  entry.articleFiles.push(file);
  entry.isHidden ||= header.hidden;
  entry.isFeatured ||= header.featured;
  return entry;
}

function addPage(article: Article, { entries, isRestricted, report }: Scope): void {
  const { file, facts, rest } = article;
  const [id, title] = [article.header.id ?? '', facts.title ?? ''];
  const imported = entries.get(id);
  // Published notes may add to the versions that such an article gives, but not replace its note.
  const corrected = facts.releaseNote ? ['releaseNote'] : [];
  if (isRestricted(id)) {
    report({
      severity: 'warning',
      file,
      place: 'id',
      message: `${id} is withheld, so this article is not published`,
    });
  } else if (imported && !imported.record.isFromNotes) {
    report({
      severity: 'notice',
      file,
      place: 'id',
      message: `${id} is an imported bug, so this article is shown on its page`,
      hint: `Write \`corrects: ${id}\` to change its facts.`,
    });
    // The bug's own workaround and cause keep their place, so the article's stay in the article.
    const hasOwn = imported.bug.workaround ?? (facts.cause && imported.bug.cause);
    attach(article, imported).article.push(...demoteHeadings(hasOwn ? article.blocks : rest, 3));
    if (!imported.bug.releaseNote) imported.corrected.push(...corrected);
    imported.bug = { ...facts, ...imported.bug };
  } else {
    const record = referenceInUrl(facts.sourceUrl ?? '') ?? { tracker: 'article', key: id };
    const state = facts.state ?? (facts.fixedIn?.length ? 'fixed' : 'unknown');
    entries.set(id, {
      ...attach(article, entryOf({ bug: { ...facts, id, title, state }, record })),
      article: [...rest],
      corrected,
    });
  }
}

function correct(article: Article, scope: Scope): void {
  const {
    file,
    header: { corrects = '', id },
  } = article;
  const entry =
    scope.entries.get(corrects) ??
    // A bug that moves to another project must stay hidden, or corrected, under its old key.
    scope.entries
      .values()
      .find(({ formerIds, bug }) => isAmong([...formerIds, ...(bug.aliases ?? [])], corrects));
  if (!entry) {
    const why = scope.isRestricted(corrects) ? 'is withheld' : 'has no page';
    return scope.report({
      severity: 'warning',
      file,
      place: 'corrects',
      message: `${corrects} ${why}, so this article is not published`,
    });
  }
  const { facts, rest } = article;
  const changed = Object.keys(facts);
  entry.bug = {
    ...entry.bug,
    ...facts,
    links: [...(entry.bug.links ?? []), ...(facts.links ?? [])],
    evidence: entry.bug.evidence?.filter(({ fact }) => !changed.includes(fact)),
  };
  attach(article, entry).corrected.push(...changed);
  entry.article.push(...demoteHeadings(rest, 3));
  if (id && id !== entry.bug.id) rename(entry, id, file, scope);
}

function rename(
  entry: Entry,
  id: string,
  file: string,
  { entries, isRestricted, report }: Scope,
): void {
  const fail = (message: string): never => {
    throw new InputError({ file, place: 'id', message });
  };
  const holder = entries.get(id);
  if (entry.record.tracker !== 'thread')
    fail(`only a bare thread can be given an id, and ${entry.bug.id} has its own`);
  if (holder && !holder.record.isFromNotes)
    fail(`${id} already has a page; delete the thread's export and page, or choose another id`);
  entries.delete(entry.bug.id);
  if (isRestricted(id)) {
    return report({
      severity: 'warning',
      file,
      place: 'id',
      message: `${id} is withheld, so its thread is not published`,
    });
  }
  entry.formerIds.push(entry.bug.id);
  entry.bug = { ...entry.bug, id, sourceUrl: entry.bug.sourceUrl ?? holder?.bug.sourceUrl };
  entry.label = id;
  entries.set(id, entry);
}
