const PLACEHOLDER =
  /^(-*|\{\}|\[\]|n\/?a|none|null|undefined|unspecified|unknown|unassigned|unresolved|unprioritized|not set|tbd|set a value|if docs needed, set a value)\.?$/i;

const NOTE_TEMPLATE =
  /^(?:\W*(?:Cause|Consequence|Fix|Result|Feature|Reason|Workaround(?: \(if any\))?)\W*:)+\W*$/;

/** Whether text is what a tracker or a reporter puts in a field that has no value. */
export function isPlaceholder(text: string): boolean {
  return text.length < 200 && (PLACEHOLDER.test(text.trim()) || NOTE_TEMPLATE.test(text));
}
