const PLACEHOLDER =
  /^(-*|\{\}|\[\]|n\/?a|none|null|undefined|unspecified|unknown|unassigned|unresolved|unprioritized|not set|tbd|set a value|if docs needed, set a value)\.?$/i;

/** Whether text is what a tracker or a reporter puts in a field that has no value. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.trim());
}
