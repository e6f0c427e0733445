import type { Tracker } from '../tracker.ts';

const ISSUE_URL =
  /^(https?:\/\/[^/?#]*github[^/?#]*)\/([\w.-]+\/[\w.-]+\/issues\/\d{1,9})\/?(?:[?#]|$)/i;
const REPOSITORY_URL = /^(https?:\/\/[^/]*github[^/]*)\/([\w.-]+\/[\w.-]+)/;
const RELEASE_LINK =
  /^\[[^\]]+\]: (https:\/\/github\.com)\/([\w.-]+\/[\w.-]+)\/(?:compare|releases)\//m;

export const github: Tracker = {
  name: 'github',
  title: 'GitHub',

  numbering: 'repository',
  idPrefix: 'gh',
  typedKey: /^([\w.-]+\/[\w.-]+#\d+)$/,

  bugUrl: (origin, key) => `${origin}/${key.replace('#', '/issues/')}`,
  parseBugUrl(url) {
    const [, origin, path] = ISSUE_URL.exec(url) ?? [];
    return path ? { key: path.replace('/issues/', '#'), origin } : undefined;
  },
  findRepository(text, url) {
    const [, origin, repository] = (url ? REPOSITORY_URL.exec(url) : RELEASE_LINK.exec(text)) ?? [];
    return repository ? { key: `${repository}#0`, origin } : undefined;
  },

  mention: {
    pattern: /(?<![\w&/#])([\w.-]{1,40}\/[\w.-]{1,100})?#([1-9]\d{0,6})\b/,
    clue: /#\d/,
    resolve([, named, number = ''], { own }) {
      if (own.tracker !== 'github') return undefined;
      const repository = named ?? /^(.+)#/.exec(own.key)?.[1];
      return { ...own, key: repository ? `${repository}#${number}` : number };
    },
  },

  mayOmitCommentPrivacy: true,

  syncSettings: { query: 'owner/repo' },
};
