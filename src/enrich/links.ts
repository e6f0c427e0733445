import { textOf } from '../markup/nodes.ts';
import { BARE_URL, trimUrl } from '../markup/urls.ts';
import { forEachNode } from '../markup/transform.ts';
import type { Link, LinkType } from '../bug/link.ts';
import { referenceInNotice } from '../trackers/notices.ts';
import { projectOf, referenceInUrl } from '../trackers/reference.ts';
import { isTracked, type Reference } from '../bug/reference.ts';
import { mentionsIn } from '../trackers/mentions.ts';
import type { MentionContext } from '../trackers/tracker.ts';
import { idInAddress, linkTo, type Self } from './naming.ts';
import type { Passage } from './passage.ts';
import { isAsked, NOT } from './wording.ts';

const URLS = new RegExp(BARE_URL, 'g');

const CLONE_CLAIM =
  /^[^\n]{0,40}?\b(?:this|it)(?: bug| issue)?(?: is| was)(?: initially)?(?: created as)?(?: an?)? (?:clone|copy|cloned|copied|backport) (?:of|from)(?: (?:the )?(?:bug|issue):?(?= http| [A-Z]))? /i;

function referencesIn(text: string, setting: MentionContext): Reference[] {
  const inUrls = text.includes('://')
    ? (text.match(URLS) ?? []).flatMap((url) => referenceInUrl(trimUrl(url)) ?? [])
    : [];
  return [...inUrls, ...mentionsIn(text, setting).map(({ target }) => target)];
}

/** The bug that a text starts by naming, whatever its project, and what follows. */
function leadingReference(text: string, own: Reference): { target?: Reference; rest: string } {
  const [, written = '', rest = ''] = /^((?:bug )?\S+)([^]*)/i.exec(text.slice(0, 1000)) ?? [];
  const projects = new Map([[/^[A-Z\d_]+/.exec(written)?.[0] ?? '', own.origin]]);
  return { target: referencesIn(written, { own, projects })[0], rest };
}

/** The bug that a description opens by calling itself a copy of, and the rest of its text. */
export function cloneClaimIn(
  description: string,
  own: Reference,
): { parent: Reference; rest: string } | undefined {
  const claim = CLONE_CLAIM.exec(description);
  if (!claim) return undefined;
  const { target, rest } = leadingReference(description.slice(claim[0].length), own);
  return target && { parent: target, rest };
}

const DUPLICATE_CLAIM = /\b(?:duplicate|dupe?) (?:of|to)(?: (?:the )?(?:issue|ticket))?:?\s+/gi;

/** What makes such words a denial, a partial match, or a remark about some other bug. */
const NO_CLAIM = new RegExp(
  String.raw`(?:${NOT}|\b(?:partial\w*|partly|if|whether)\b)[^.,\n]{0,30}$|(?:\d|\bwhich|\bthat)\)?,? (?:\w+ ){0,4}$`,
  'i',
);

const IN_DOUBT = new RegExp(String.raw`${NOT}|\?(?!\w)`, 'i');

/** The only other bug that the comments on a day name, if they are plain statements. */
function onlyBugNamedOn(
  day: string | undefined,
  self: Self,
  passages: Passage[],
): Link | undefined {
  const [only, ...others] = passages
    .filter(({ date, text }) => day && date === day && !IN_DOUBT.test(text))
    .flatMap((passage) => findLinks(self, [passage], undefined));
  const isOnly = only?.type === 'mentions' && others.every(({ id }) => id === only.id);
  return isOnly ? { ...only, type: 'duplicate-of' } : undefined;
}

/** The bug that people last called this one a duplicate of, or else named when they closed it as one. */
export function findClaimedOriginal(
  self: Self,
  passages: Passage[],
  closed?: string,
): Link | undefined {
  const claimed = passages
    .filter(({ comment }) => comment > 0)
    .flatMap(({ text }) =>
      [...text.matchAll(DUPLICATE_CLAIM)].flatMap(({ 0: words, index }) =>
        NO_CLAIM.test(text.slice(Math.max(0, index - 60), index)) || isAsked(text, index)
          ? []
          : (leadingReference(text.slice(index + words.length), self.reference).target ?? []),
      ),
    );
  return (
    claimed
      .map((target) => linkTo(self, 'duplicate-of', target))
      .findLast(({ id }) => id !== self.id) ?? onlyBugNamedOn(closed?.slice(0, 10), self, passages)
  );
}

/** Finds the bugs that the prose mentions, and the relations that it states. */
export function findLinks(self: Self, passages: Passage[], title: string | undefined): Link[] {
  const own = self.reference;
  const setting: MentionContext = {
    own,
    projects: new Map([[projectOf(own) ?? '', own.origin]]),
  };
  const links: Link[] = [];
  const add = (type: LinkType, targets: Reference[]): void => {
    for (const target of targets) links.push(linkTo(self, type, target));
  };

  add('mentions', referencesIn(title ?? '', setting));
  for (const { comment, blocks, text } of passages) {
    forEachNode(blocks, (node) => {
      if (node.type === 'code' || node.type === 'inlineCode') {
        // In a stack trace, `#3` is a frame.
        add('mentions', referencesIn(node.value.replaceAll('#', ' '), setting));
      }
      if (node.type !== 'link') return;
      const [id, target] = [idInAddress(node.url), referenceInUrl(node.url)];
      if (id) links.push({ type: 'mentions', id });
      else if (target) add('mentions', [target]);
    });
    const opening = comment === 0 && blocks.find(({ type }) => type === 'paragraph');
    const parent = opening && cloneClaimIn(textOf(opening), own)?.parent;
    if (parent) add('clone-of', [parent]);
    for (const [type, notice] of [
      ['duplicate-of', 'duplicateOf'],
      ['duplicated-by', 'duplicatedBy'],
    ] as const) {
      const target = referenceInNotice(notice, text);
      // A notice that came along from another tracker names a bug there, not here.
      const isLocal = target?.tracker === own.tracker || !isTracked(own);
      if (target) add(type, [{ ...target, origin: isLocal ? own.origin : undefined }]);
    }
  }
  return links.filter(({ id }) => id !== self.id);
}
