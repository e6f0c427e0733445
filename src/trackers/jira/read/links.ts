import { inverseOf, type LinkType } from '../../../bug/link.ts';
import type { RecordLink } from '../../../bug/record.ts';
import { JIRA_KEY } from '../tracker.ts';
import type { Reference } from '../../../bug/reference.ts';

export const WHOLE_KEY = new RegExp(`^${JIRA_KEY}$`);

/** Each site words its own link types, and the wording is what tells their direction. */
const PHRASES: [RegExp, LinkType | undefined][] = [
  [/\bnot\b|nothing/, undefined],
  [/duplicated by|has (a )?duplicate/, 'duplicated-by'],
  [/^duplicates?$|duplicate of/, 'duplicate-of'],
  [/back-?ported (by|in|into|to|as)|has (a )?back-?port|^back-?port$/, 'backported-to'],
  [/back-?port (of|for)|back-?ported from|^back-?ports$/, 'backport-of'],
  [/cloned (by|into|to|as)|has (a )?clone/, 'cloned-to'],
  [/^clone(s|rs)?$|cloned from|clone of/, 'clone-of'],
  [/^block(s|er)?$|depended (up)?on by|required by|dependent of|done before/, 'blocks'],
  [/blocked by|^depend(s|ency)?( (up)?on)?$|^requires$|done after/, 'depends-on'],
];

/** Takes the key alone: a link also carries the other issue's title, even if that is restricted. */
export function jiraLink(
  phrase: string,
  key: string | undefined,
  own: Reference,
  isReversed = false,
): RecordLink[] {
  const [, type] = PHRASES.find(([pattern]) => pattern.test(phrase.trim().toLowerCase())) ?? [
    undefined,
    'relates-to' as const,
  ];
  const target = key?.trim().toUpperCase() ?? '';
  if (!type || !WHOLE_KEY.test(target)) return [];
  return [
    {
      type: isReversed ? inverseOf(type) : type,
      target: { tracker: 'jira', key: target, origin: own.origin },
    },
  ];
}
