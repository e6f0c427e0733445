// A made-up tracker. A test copies this folder into `trackers/`, and adds it to the table.
export const burrow = {
  name: 'burrow',
  title: 'Burrow',
  numbering: 'site',
  idPrefix: 'hole',
  labelPrefix: 'Hole ',
  typedKey: /^hole (\d+)$/,
  bugUrl: (origin, key) => `${origin}/hole/${key}`,
  parseBugUrl(url) {
    const [, origin, key] = /^(https:\/\/[^/]+)\/hole\/(\d+)$/.exec(url) ?? [];
    return key && { key, origin };
  },
  mention: {
    pattern: /\bhole (\d+)\b/,
    clue: /hole/,
    resolve: ([, key], { own }) => (own.tracker === 'burrow' ? { ...own, key } : undefined),
  },
  notices: { duplicateOf: /Filled in, since it leads to (\d+)/ },
  syncSettings: { query: 'the number of a hole' },
};
