import { commonest } from '../../text/commonest.ts';
import type { Tracker } from '../tracker.ts';
import { repositoryNamedBy } from '../../bug/reference.ts';

const ISSUE_URL =
  /^(https?:\/\/[^/?#]*github[^/?#]*)\/([\w.-]+\/[\w.-]+\/issues\/\d{1,9})\/?(?:[?#]|$)/i;
const REPOSITORY_URL = /^(https?:\/\/[^/]*github[^/]*)\/([\w.-]+\/[\w.-]+)/;
/** What stands before a link to the project itself: a bare number, a version, or a whole line's label. */
const OWN_LABEL =
  /(?:(?<![\w/])#\d+|\[v?\d[\w.-]{1,30}|Full Changelog\**)(?:\]\(|\]?: | <)|^\[[^\]\n]{1,60}\]: (?=\S+\/compare\/)/;
const PROJECT_LINK = new RegExp(
  String.raw`(${OWN_LABEL.source})?(https://github\.com/[\w.-]+/[\w.-]+)/(?:(issues)(?![/\w])|(?:compare|releases|issues|pull|commit)/)`,
  'gm',
);
const MANY_LINKS = 5;

/** The address of the repository that a changelog's links show to be its own. */
function findOwnRepository(text: string): string | undefined {
  const links = [...text.matchAll(PROJECT_LINK)];
  const url = commonest(links.map(([, , each]) => each));
  const own = links.filter(([, , each]) => each === url);
  const isTelling = own.some(([, label, , issueList]) => label ?? issueList);
  return isTelling || own.length >= MANY_LINKS ? url : undefined;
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
      const repository = named ?? repositoryNamedBy(own);
      return { ...own, key: repository ? `${repository}#${number}` : number };
    },
  },

  mayOmitCommentPrivacy: true,

  syncSettings: { query: 'owner/repo' },
};
