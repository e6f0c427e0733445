/** Whether a name is one of some others, in any case. */
export const isAmong = (names: string[], name: string): boolean =>
  names.some((each) => each.toLowerCase() === name.toLowerCase());
