import { element } from './dom.ts';

function copyOnClick(button: HTMLButtonElement, textOf: () => string): void {
  const label = button.textContent;
  button.ariaLive = 'polite';
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(textOf());
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'Copying is not allowed here';
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
}

export function addCopyButtons(): void {
  for (const block of document.querySelectorAll('pre')) {
    const button = element('button', { className: 'copy' }, 'Copy');
    const frame = element('div', { className: 'code' });
    block.replaceWith(frame);
    frame.append(block, button);
    copyOnClick(button, () => block.textContent);
  }
  for (const button of document.querySelectorAll<HTMLButtonElement>('[data-copy-link]')) {
    const [label, url] = [button.dataset.copyLink, location.origin + location.pathname];
    copyOnClick(button, () =>
      button.value === 'asciidoc' ? `link:${url}[${label}]` : `[${label}](${url})`,
    );
  }
}
