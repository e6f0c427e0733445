import { RecordError } from '../../../problems/diagnostic.ts';
import { stringOf } from '../../../readers/containers/json.ts';
import type { ReadContext } from '../../../readers/context.ts';
import type { Reference } from '../../../bug/reference.ts';

/** `https://api.github.com/repos/o/r` and `https://HOST/api/v3/repos/o/r` as the web has them. */
export function toWebUrl(apiUrl: string): string {
  return apiUrl.replace('//api.github.com/repos/', '//github.com/').replace('/api/v3/repos/', '/');
}

/** The server and the `owner/name` of the repository that an address lies in. */
export function locateRepository(url: unknown): { origin?: string; repository?: string } {
  const [, origin, repository] =
    /^(https?:\/\/[^/@]+)\/([\w.-]+\/[\w.-]+)(?:\/|$)/.exec(toWebUrl(stringOf(url) ?? '')) ?? [];
  return { origin, repository };
}

export function issueReference(
  url: string | undefined,
  number: unknown,
  context: ReadContext,
): Reference {
  const key = stringOf(number) ?? url?.split('/').at(-1) ?? '';
  if (!/^\d{1,9}$/.test(key)) throw new RecordError('it has no issue number');
  const { origin, repository } = locateRepository(url ?? context.source.url);
  // `gh issue list` names the repository only when asked for `url`.
  return { tracker: 'github', key: repository ? `${repository}#${key}` : key, origin };
}
