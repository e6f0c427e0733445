import { idOf, referenceInUrl } from './reference.ts';

/** The ids that typed text could stand for, likeliest first. None if it is not shaped like one. */
export function idsMeantBy(typed: string): string[] {
  const text = typed.trim().toLowerCase();
  const target = referenceInUrl(text);
  if (target) return [idOf(target)];
  const [, prefix, number] = /^(?:(bug|(?:rh)?bz)[ #:-]{0,2}|# ?)?(\d{1,12})$/.exec(text) ?? [];
  if (number)
    return (prefix ? ['bz'] : ['bz', 'jira', 'gh']).map((tracker) => `${tracker}-${number}`);
  if (/^[\w.-]+\/[\w.-]+#\d+$/.test(text)) return [idOf({ tracker: 'github', key: text })];
  return /^[\w.:#-]{2,150}$/.test(text) ? [text.replaceAll(/[.:#]/g, '-')] : [];
}
