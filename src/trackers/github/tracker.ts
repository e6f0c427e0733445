import { commonest } from '../../text/commonest.ts';
import type { Tracker } from '../tracker.ts';

const ISSUE_URL =
  /^(https?:\/\/[^/?#]*github[^/?#]*)\/([\w.-]+\/[\w.-]+\/issues\/\d{1,9})\/?(?:[?#]|$)/i;
const REPOSITORY_URL = /^(https?:\/\/[^/]*github[^/]*)\/([\w.-]+\/[\w.-]+)/;
/** A link to another project is rarely labelled with a bare number or version. */
const OWN_LINK =
  /(?<![\w/])((?:#\d+|\[v?\d[\w.-]{1,30})(?:\]\(|\]: | <))?(https:\/\/github\.com\/[\w.-]+\/[\w.-]+)\/(compare\/|releases\/|issues(?![/\w])|issues\/|pull\/|commit\/)/g;

const MANY_LINKS = 5;

/** The address of the repository that a changelog's links show to be its own. */
function findOwnRepository(text: string): string | undefined {
  const links = [...text.matchAll(OWN_LINK)];
  const urls = links.map(([, , url]) => url);
  const url = commonest(urls);
  const isTelling = links.some(
    ([, number, each, page = '']) =>
      each === url && (number || /^(?:compare\/|issues)$/.test(page)),
  );
  return isTelling || urls.filter((each) => each === url).length >= MANY_LINKS ? url : undefined;
}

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
    const [, origin, repository] = REPOSITORY_URL.exec(url ?? findOwnRepository(text) ?? '') ?? [];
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
