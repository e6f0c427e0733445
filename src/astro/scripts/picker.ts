import { paths } from '../../addresses/paths.ts';
import type { ProductReleases } from '../../addresses/api-data.ts';
import { Timeline } from '../../versions/timeline.ts';
import { typedVersion } from '../../versions/version.ts';
import { fetchJson, find, setParameter } from './dom.ts';
import { offerVersions, recallVersion, rememberVersion } from './my-version.ts';

export async function loadTimeline(product: string): Promise<Timeline> {
  const line = await fetchJson<ProductReleases>(paths.timeline(product));
  return new Timeline(line.releases, line);
}

/** Half-typed text is not worth remembering or sharing. */
const isWorthKeeping = (typed: string): boolean => /\d/.test(typed);

/** Reports what the page's picker holds, now and at each change. The text may be no version. */
export function wirePicker(onChange: (typed: string, product: string) => unknown): void {
  const form = document.querySelector<HTMLFormElement>('[data-picker]');
  if (!form) return;
  const input = find<HTMLInputElement>('input', form);
  const choice = form.querySelector('select');
  const product = (): string => choice?.value ?? form.dataset.picker ?? '';

  function apply(): void {
    const version = typedVersion(input.value);
    setParameter('version', isWorthKeeping(version) ? version : '');
    if (choice) setParameter('product', product());
    onChange(version, product());
  }

  const query = new URLSearchParams(location.search);
  for (const option of choice?.options ?? [])
    if (option.value === query.get('product')) option.selected = true;
  // A version in a shared link is the sender's, so it is shown but not remembered.
  input.value = query.get('version') ?? recallVersion(product());
  if (input.value || choice?.selectedIndex) apply();
  else onChange('', product());

  choice?.addEventListener('input', () => {
    input.value = recallVersion(product());
    apply();
  });
  input.addEventListener('focus', async () =>
    offerVersions((await loadTimeline(product()).catch(() => undefined))?.releases ?? []),
  );
  input.addEventListener('input', () => {
    const version = typedVersion(input.value);
    if (!version || isWorthKeeping(version)) rememberVersion(product(), version);
    apply();
  });
  form.addEventListener('submit', (event) => event.preventDefault());
}
