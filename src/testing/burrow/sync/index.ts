import { burrow } from '../tracker.ts';

/** Answers from memory, with whichever hole is asked for. */
export const connector = {
  parseAddress({ href }) {
    const found = burrow.parseBugUrl(href);
    return found && { type: 'burrow', url: found.origin, query: found.key };
  },
  createAdapter: ({ url, query }) => ({
    open: async () => ({}),
    now: () => Date.now(),
    list: () => [[{ key: query, updated: 0, stamp: 'first' }]],
    privateAmong: async () => new Set(),
    confirm: () => [],
    fetch: (keys) => [
      keys.map((key) => ({ key, reply: { hole: key, title: 'Flooded', talk: ['It is wet.'] } })),
    ],
    keyOf: ({ key }) => key,
    referenceOf: (key) => ({ tracker: 'burrow', key, origin: url }),
  }),
};
