import type { History } from '../model/history.ts';
import { paths } from '../model/paths.ts';
import type { ProductReleases } from '../model/product-data.ts';
import { Timeline } from '../model/timeline.ts';
import { verdictOf } from '../model/verdict.ts';
import { parseVersion, typedVersion } from '../model/version.ts';
import { element, fetchJson, find, LOAD_FAILED, setParameter } from './dom.ts';
import { offerVersions, recallVersion, rememberVersion } from './my-version.ts';
import { verdictBadge } from './rows.ts';

const form = find<HTMLFormElement>('[data-picker]');
const input = find<HTMLInputElement>('input', form);
const product = form.dataset.picker ?? '';
const output = document.querySelector<HTMLElement>('[data-verdict]');
const releases = async (): Promise<ProductReleases['releases']> =>
  (await fetchJson<ProductReleases>(paths.timeline(product))).releases;

async function verdictNodes(version: string): Promise<Node[]> {
  if (!version) return [];
  const history: History = JSON.parse(find('[data-history]').dataset.history ?? '');
  const { answer, evidence } = verdictOf(history, version, new Timeline(await releases()));
  return [verdictBadge(answer, version), element('span', {}, ` ${evidence.join(' ')}`)];
}

async function apply(): Promise<void> {
  const version = typedVersion(input.value);
  const chosen = parseVersion(version) ? version : '';
  setParameter('version', chosen);

  if (!output) return (await import('./list.ts')).narrowTo(chosen);
  const nodes = await verdictNodes(version).catch(() => [LOAD_FAILED]);
  if (version === typedVersion(input.value)) output.replaceChildren(...nodes);
}

// A version in a shared link is the sender's, so it is shown but not remembered.
input.value = new URLSearchParams(location.search).get('version') ?? recallVersion(product);
if (input.value) void apply();
input.addEventListener('focus', async () => offerVersions(await releases().catch(() => [])));
input.addEventListener('input', () => {
  const version = typedVersion(input.value);
  if (!version || parseVersion(version)) rememberVersion(product, version);
  void apply();
});
form.addEventListener('submit', (event) => event.preventDefault());
