/** Drops what is unknown or empty, at every level. */
export function compact(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(compact);
  if (typeof value !== 'object' || value === null) return value;
  const filled: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined && !(Array.isArray(item) && item.length === 0))
      filled[key] = compact(item);
  }
  return filled;
}
