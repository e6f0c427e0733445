import { base } from './dom.ts';

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('input, textarea, select');

/** The ways into search from any page: its shortcuts, and the box on the home page. */
export function wireSearchEntry(): void {
  const input = document.querySelector<HTMLTextAreaElement>('[data-search-input]');
  addEventListener('keydown', (event) => {
    const isShortcut =
      event.key === 'k'
        ? event.ctrlKey || event.metaKey
        : event.key === '/' && !isTyping(event.target);
    if (!isShortcut) return;
    event.preventDefault();
    if (input) input.select();
    else location.assign(`${base}search/`);
    input?.focus();
  });
  if (!input) return;

  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    input.form?.requestSubmit();
  });
  if (document.querySelector('[data-results]')) return;
  // A fragment is never sent to the server.
  const search = (): void =>
    location.assign(`${base}search/#${new URLSearchParams({ q: input.value })}`);
  input.form?.addEventListener('submit', (event) => {
    event.preventDefault();
    search();
  });
  input.addEventListener('input', (event) => {
    if ((event as InputEvent).inputType === 'insertFromPaste') search();
  });
}
