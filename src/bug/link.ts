import { compareNames } from '../text/order.ts';

/** Each link type, with the type that the other bug sees. */
const INVERSES = {
  'duplicate-of': 'duplicated-by',
  'duplicated-by': 'duplicate-of',
  'clone-of': 'cloned-to',
  'cloned-to': 'clone-of',
  'backport-of': 'backported-to',
  'backported-to': 'backport-of',
  'depends-on': 'blocks',
  blocks: 'depends-on',
  'relates-to': 'relates-to',
  mentions: 'mentioned-by',
  'mentioned-by': 'mentions',
} as const;

export type LinkType = keyof typeof INVERSES;

export const LINK_TYPES = Object.keys(INVERSES) as LinkType[];

export interface Link {
  type: LinkType;
  id: string;
  /** The other bug in its tracker, for when it has no page here. */
  url?: string;
}

export function inverseOf(type: LinkType): LinkType {
  return INVERSES[type];
}

/** Whether one of the two bugs began as a copy of the other. */
export const isCopyLink = (type: LinkType): boolean => /^(?:clone|backport)/.test(type);

const isMention = ({ type }: Link): boolean => type === 'mentions' || type === 'mentioned-by';

/** Sorts links and drops repeats. A mention adds nothing beside a stated relation to the same bug. */
export function distinctLinks(links: Link[]): Link[] {
  const related = new Set(links.filter((link) => !isMention(link)).map((link) => link.id));
  const distinct = new Map<string, Link>();
  for (const link of links) {
    const key = `${link.type} ${link.id}`;
    if (!distinct.get(key)?.url && !(isMention(link) && related.has(link.id))) {
      distinct.set(key, link);
    }
  }
  return [...distinct.values()].toSorted(
    (a, b) => LINK_TYPES.indexOf(a.type) - LINK_TYPES.indexOf(b.type) || compareNames(a.id, b.id),
  );
}
