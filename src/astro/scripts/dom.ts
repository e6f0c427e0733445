export const base = document.documentElement.dataset.base ?? '/';

type Child = Node | string | false | undefined;

/** Makes an element. Strings become text nodes, so nothing given here is ever read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** An element that the page's own markup guarantees. */
export function find<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page lacks ${selector}.`);
  return found;
}

const fetched = new Map<string, Promise<unknown>>();

/** Fetches one of the site's JSON files once. A failure is not remembered, so it can be tried again. */
export function fetchJson<Data>(path: string): Promise<Data> {
  const request =
    fetched.get(path) ??
    fetch(base + path)
      .then((response) =>
        response.ok ? response.json() : Promise.reject(new Error(`${path}: ${response.status}`)),
      )
      .catch((error: unknown) => {
        fetched.delete(path);
        throw error;
      });
  fetched.set(path, request);
  return request as Promise<Data>;
}

export const LOAD_FAILED =
  'The data could not be loaded. Check your connection, or reload the page.';

/** Keeps a choice in the address, so that a link shares it. */
export function setParameter(name: string, value: string): void {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(history.state, '', url);
}
