import { idOf, referenceInUrl } from './reference.ts';
import { TRACKERS } from './table.ts';

/** The ids that typed text could stand for, likeliest first. None if it is not shaped like one. */
export function idsMeantBy(typed: string): string[] {
  const text = typed.trim().toLowerCase();
  const target = referenceInUrl(text);
  if (target) return [idOf(target)];
  const number = /^(?:# ?)?(\d{1,12})$/.exec(text)?.[1];
  const ids = TRACKERS.flatMap(({ name, typedKey }) => {
    const key = number ?? typedKey?.exec(text)?.[1];
    return key ? idOf({ tracker: name, key }) : [];
  });
  if (ids.length > 0) return ids;
  return /^[\w.:#-]{2,150}$/.test(text) ? [text.replaceAll(/[.:#]/g, '-')] : [];
}
