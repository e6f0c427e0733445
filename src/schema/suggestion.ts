import { closest, distance } from 'fastest-levenshtein';

/** The known name that `typed` is likely a slip for. */
export function likelyMeant(typed: string, known: string[]): string | undefined {
  const nearest = closest(typed, known);
  const isNear =
    nearest !== undefined &&
    distance(typed.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, typed.length / 3);
  return isNear ? nearest : undefined;
}
