// Away from the search page, the box leads there with what it is given.
import { base, find } from './dom.ts';
import { holdLog, queryParameter } from './held-log.ts';
import { acceptLogs } from './log-input.ts';

/** A fragment is never sent to the server. */
const open = (parameter: Record<string, string>): void =>
  location.assign(`${base}search/#${new URLSearchParams(parameter)}`);

if (!document.querySelector('[data-results]')) {
  const input = find<HTMLTextAreaElement>('[data-search-input]');
  const search = (): void => open(queryParameter(input.value));
  acceptLogs(input, (log) => open({ log: holdLog(log) }));
  input.form?.addEventListener('submit', (event) => {
    event.preventDefault();
    search();
  });
  input.addEventListener('input', (event) => {
    if ((event as InputEvent).inputType === 'insertFromPaste') search();
  });
}
