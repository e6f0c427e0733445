import type { Catalog } from '../catalog/catalog.ts';
import type { FileDiagnostic } from '../problems/diagnostic.ts';
import { idOf, labelOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { idsMeantBy } from '../trackers/typed-id.ts';
import { disagrees, readBugLink } from './read/bug-links.ts';
import type { NotesSyntax } from './read/read.ts';

const LINKS: Record<NotesSyntax, RegExp> = {
  asciidoc: /(?<url>(?:https?:\/\/|(?<=link:)\/)[^\s[\]]+)(?:\[(?<label>[^\]]{0,300})\])?/g,
  markdown: /\[(?<label>[^[\]]{0,300})\](?:\(<?|: +)(?<url>[^\s)>]+)/g,
  text: /(?:`(?<label>[^`<]{0,300})<)?(?<url>(?:https?:\/\/|(?<=<)\/)[^\s<>\]]+)/g,
};
const COMMENTS: Record<NotesSyntax, RegExp> = {
  asciidoc: /^\/{4,}\n[^]*?\n\/{4,}$|^\/\/.*/gm,
  markdown: /<!--[^]*?-->/g,
  text: /^\.\. (?!_|[\w-]+::).*/gm,
};

export interface NotesToCheck {
  text: string;
  syntax: NotesSyntax;
  home: Reference;
  prefix?: string;
}

export interface KnownBugs extends Pick<Catalog, 'directory' | 'isRestricted' | 'isUnpublished'> {
  /** The addresses of bug pages start with one of these. */
  pagePrefixes: string[];
}

/** The name in the address of a bug's page, if it is such an address. */
export function pageNamedBy(url: string, pagePrefixes: string[]): string | undefined {
  const prefix = pagePrefixes.find((each) => url.startsWith(each));
  return prefix && url.slice(prefix.length).split(/[/?#]/)[0];
}

function checkLink(
  url: string,
  label: string,
  notes: NotesToCheck,
  known: KnownBugs,
): FileDiagnostic | undefined {
  const linked = pageNamedBy(url, known.pagePrefixes);
  if (linked !== undefined) {
    const id = known.directory.byId(linked);
    const labelled = idsMeantBy(label.replaceAll('*', ''))
      .map((each) => known.directory.byId(each))
      .find(Boolean);
    if (!id)
      return linked
        ? { severity: 'error', message: `${url} is not a page of the site` }
        : undefined;
    return labelled && labelled !== id
      ? { severity: 'error', message: `the label says ${labelled}, but the link goes to ${id}` }
      : undefined;
  }

  const link = readBugLink(url, label, notes.home);
  const { inTarget, inLabel } = link;
  if (link.isMalformed)
    return { severity: 'error', message: `${url} is a malformed link to a bug` };
  if (!inTarget) return undefined;
  if (inLabel && disagrees(link)) {
    return {
      severity: 'error',
      message: `the label says ${labelOf(inLabel)}, but the link goes to ${labelOf(inTarget)}`,
    };
  }
  const id = idOf(inTarget, notes.prefix);
  if (known.directory.byReference(inTarget, id) || known.isUnpublished({ id, url }))
    return undefined;
  return {
    severity: 'warning',
    message: `${labelOf(inTarget)} is ${known.isRestricted(id) ? 'withheld' : 'unknown: it has no page in the site'}`,
  };
}

/** Checks the bug links in the source of release notes, where each has a line. */
export function* checkNotesLinks(notes: NotesToCheck, known: KnownBugs): Generator<FileDiagnostic> {
  const text = notes.text.replace(COMMENTS[notes.syntax], (comment) =>
    comment.replaceAll(/[^\n]/g, ''),
  );
  let [line, position] = [1, 0];
  for (const { groups = {}, index } of text.matchAll(LINKS[notes.syntax])) {
    line += text.slice(position, index).split('\n').length - 1;
    position = index;
    const { url = '', label } = groups;
    // An attribute's value is not known here, and a bare address takes its sentence's punctuation along.
    const finding =
      !url.includes('{') &&
      checkLink(
        label === undefined ? url.replace(/[.,;)*]+$/, '') : url,
        label?.trim() ?? '',
        notes,
        known,
      );
    if (finding) yield { ...finding, place: `line ${line}` };
  }
}
