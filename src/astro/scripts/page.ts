// What every page needs. Search and the version tools are scripts of the pages that have them.
import { recencyOf } from '../../text/days.ts';
import { paths } from '../../addresses/paths.ts';
import type { SiteData } from '../../addresses/api-data.ts';
import { addCopyButtons } from './copy.ts';
import { element, fetchJson } from './dom.ts';
import { wireSearchEntry } from './search-entry.ts';

const moved = document.querySelector<HTMLAnchorElement>('[data-redirect]');
if (moved) location.replace(moved.href + location.search + location.hash);

/** Opens the folds around a linked comment, which older browsers leave shut, and a linked notice. */
function openLinkedComment(): void {
  const shut = document.querySelectorAll<HTMLDetailsElement>(
    'details:is(:target, :has(:target)):not([open])',
  );
  for (const fold of shut) fold.open = true;
  if (shut.length > 0) document.querySelector(':target')?.scrollIntoView();
}
openLinkedComment();
addEventListener('hashchange', openLinkedComment);
addEventListener('load', openLinkedComment);

for (const heading of document.querySelectorAll(
  '.story h2[id], .prose h2[id], .measure > h2[id]',
)) {
  heading.append(
    element(
      'a',
      { className: 'anchor', href: `#${heading.id}`, ariaLabel: 'Link to this section' },
      '#',
    ),
  );
}

const recency = document.querySelector('[data-recency]');
if (recency)
  fetchJson<SiteData>(paths.site).then(
    ({ asOf }) => recency.replaceChildren(recencyOf(asOf)),
    // The link that stands there leads to the date too.
    () => {},
  );

addCopyButtons();
wireSearchEntry();
