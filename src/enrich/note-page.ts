import { textOf } from '../markup/nodes.ts';
import { parseDocument } from '../markup/parse.ts';
import type { Page } from '../bug/page.ts';
import { labelOf, urlOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import type { Listing } from '../bug/shipment.ts';
import { findError } from './error.ts';
import { titleOfNote } from './note-title.ts';

/** A known issue's note gives the problem first, so its workaround runs to the end. */
function workaroundIn(note: string): string | undefined {
  const start = note.search(
    /(?<=^|[.!?]\s)(?:As a (?:temporary )?workaround|To work around|You can work around|The workaround is|For a workaround|\**Workarounds?\b)/m,
  );
  return start < 0 ? undefined : note.slice(start);
}

/** The page of a bug that only the release notes know. The first listing gives its text. */
export function pageOfNote(
  id: string,
  reference: Reference,
  product: string,
  listings: Listing[],
): Page {
  const listing = listings[0] as Listing;
  const blocks = parseDocument(listing.note);
  const [error] = findError([{ comment: 0, blocks, text: '', isNotice: false }], {});
  return {
    bug: {
      id,
      title:
        listings.find(({ title }) => title)?.title ??
        (titleOfNote(textOf(blocks[0] ?? [])) || labelOf(reference)),
      product,
      type: listing.kind === 'feature' ? 'Enhancement' : undefined,
      components: listing.component ? [listing.component] : undefined,
      state: 'unknown',
      error: error?.value,
      releaseNote: listing.note || undefined,
      workaround: listings
        .filter(({ kind }) => kind === 'known')
        .map(({ note }) => workaroundIn(note))
        .findLast(Boolean),
      sourceUrl: urlOf(reference) ?? listing.bugs.find((bug) => bug.id === id)?.url,
    },
    record: { ...reference, comments: 'none', isFromNotes: true },
    body: { report: [], attachments: [], discussion: { posts: [], isWhole: false } },
  };
}
