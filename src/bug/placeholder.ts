const PLACEHOLDER =
  /^(-*|\{\}|\[\]|n\/?a|none|null|undefined|unspecified|unknown|unassigned|unresolved|unprioritized|not set|tbd|set a value|if docs needed, set a value)\.?$/i;

const NOTE_TEMPLATE =
  /^(?:\W*(?:Cause|Consequence|Fix|Result|Feature|Reason|Workaround(?: \(if any\))?)\W*:)+\W*$/;

/** What stands in place of masked text, such as `[masked host 2]`. */
export const MASK = /\[masked [a-z\d ]+\]/g;

/** Stands where a page repeated withheld text. It has the form of every other mask. */
export const LEFT_OUT = '[masked copy of private text]';

/** Whether text is what a tracker or a reporter puts in a field that has no value. */
export function isPlaceholder(text: string): boolean {
  if (text === LEFT_OUT) return true;
  return text.length < 200 && (PLACEHOLDER.test(text.trim()) || NOTE_TEMPLATE.test(text));
}
