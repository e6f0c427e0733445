// What every page needs. Search and the version tools are scripts of the pages that have them.
import { addCopyButtons } from './copy.ts';
import { element } from './dom.ts';
import { wireSearchEntry } from './search-entry.ts';

const moved = document.querySelector<HTMLAnchorElement>('[data-redirect]');
if (moved) location.replace(moved.href + location.search + location.hash);

function openLinkedComment(): void {
  const target = document.querySelector(':target');
  if (target instanceof HTMLDetailsElement) target.open = true;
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

addCopyButtons();
wireSearchEntry();
