import { base } from './dom.ts';

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('input, textarea, select');

/** The ways into search from any page: its shortcuts, and Enter in the box. */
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
}
