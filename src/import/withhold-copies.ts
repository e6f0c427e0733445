import { linkTo } from '../enrich/naming.ts';
import { pageOf } from '../enrich/page.ts';
import { draftOfPage } from '../enrich/reopen.ts';
import { readPage, splitFrontmatter, type StoredPage } from '../store/read.ts';
import { writePage } from '../store/write.ts';
import { unlessInvalid } from '../problems/diagnostic.ts';
import type { Draft } from '../bug/draft.ts';
import { memoised } from '../text/memo.ts';
import { LEFT_OUT } from '../bug/placeholder.ts';
import { withholdCopies } from '../privacy/copies/site.ts';
import type { Tally } from '../privacy/tally.ts';
import { readPrivacyReport } from './privacy-report.ts';
import type { Inputs } from './read-inputs.ts';
import type { Workspace } from '../run/workspace.ts';

/** What MDX adds to a text, other than punctuation: addresses, tags and entities. */
const MDX_SYNTAX = /\]\([^\s)]*\)|&#x\w+;|<br \/>|^[ >]*```.*/gm;

/**
 * Returns `undefined` for a page made from release notes, and for a damaged one, which render
 * reports.
 */
function draftIn(stored: StoredPage): Draft | undefined {
  const page = stored.text ? unlessInvalid(() => readPage(stored)) : undefined;
  return page && !page.record.isFromNotes ? draftOfPage(page) : undefined;
}

/** Takes copies of withheld text out of every page in the store, and counts them in `tallies`. */
export function clearStoreOfCopies(
  { site, store }: Workspace,
  bugs: Inputs['bugs'],
  tallies: Map<string, Tally>,
): void {
  const records = new Map([...bugs].map(([id, all]) => [id, all.map(({ record }) => record)]));
  const current = memoised((id) => draftIn(store.stored(id)));
  const cleared = withholdCopies({
    restrictions: store.restrictions,
    masking: site.settings.masking,
    records,
    recordLinks: (id) =>
      (records.get(id) ?? []).flatMap(({ reference, ...record }) =>
        (record.kind === 'bug' ? (record.fields.links ?? []) : []).map(({ type, target }) =>
          linkTo({ id, reference }, type, target),
        ),
      ),
    replaced: new Set(store.replacedIds()),
    pageIds: () => store.ids().filter((id) => !store.header(id)?.record.isFromNotes),
    facts: (id) => store.header(id)?.bug,
    roughText: (id) => {
      const { title, releaseNote, workaround } = store.header(id)?.bug ?? {};
      const body = splitFrontmatter(store.stored(id).text)?.content;
      return [title, releaseNote, workaround, body].join('\n').replace(MDX_SYNTAX, ' ');
    },
    current,
    former: memoised((id) => draftIn(store.saved(id))),
  });

  const reported = cleared.length > 0 ? readPrivacyReport(site) : {};
  for (const draft of cleared) {
    const page = writePage(pageOf(draft, site.settings.products));
    store.put(draft.id, page);
    const tally = tallies.get(draft.id) ?? reported[draft.id];
    const count = page.text.split(LEFT_OUT.slice(1, -1)).length - 1;
    tallies.set(draft.id, { ...tally, withheld: { ...tally?.withheld, 'copied passage': count } });
  }
}
