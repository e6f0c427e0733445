import { idOf, referenceInUrl } from './reference.ts';
import { TRACKERS } from './table.ts';

/** Without the brackets and punctuation that an id has in a sentence. Quotes and a sign make it text. */
const unwrapped = (typed: string): string =>
  typed
    .slice(0, 2000)
    .replaceAll(/^[\s([<{`*]+|(?<![\s)\]>}`*.,:;?!])[\s)\]>}`*.,:;?!]+$/g, '')
    .replaceAll(/\p{Dash}/gu, '-')
    .replaceAll(/\s+/g, ' ')
    .toLowerCase();

/** The number in `123`, `#123` or `issue 123`, which does not say whose it is. */
export const numberMeantBy = (typed: string): string | undefined =>
  /^(?:(?:bug|issue|ticket):? ?)?(?:# ?)?(\d{1,12})$/.exec(unwrapped(typed))?.[1];

/** The ids that typed text could stand for, likeliest first. None if it is not shaped like one. */
export function idsMeantBy(typed: string): string[] {
  const text = unwrapped(typed);
  const target = referenceInUrl(text);
  if (target) return [idOf(target)];
  const number = numberMeantBy(text);
  const ids = TRACKERS.flatMap(({ name, typedKey }) => {
    const key = number ?? typedKey?.exec(text)?.[1];
    return key ? idOf({ tracker: name, key }) : [];
  });
  if (ids.length > 0) return ids;
  const id = text.replace(/^(\w+)[ #-]{1,3}(?=\d+$)/, '$1-');
  return /^[\w.:#-]{2,150}$/.test(id) ? [id.replaceAll(/[.:#]/g, '-')] : [];
}
