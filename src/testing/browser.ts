import { chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { preview } from '../build/serve.ts';
import { openSiteFolder } from '../settings/site-folder.ts';

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.BUGBOOK_BROWSER,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  });

/** Builds a site once for a test file, and gives a function that opens its pages in a real browser. */
export function browse(buildSite) {
  let browser, stop, url;
  beforeAll(async () => {
    ({ stop, url } = await preview(openSiteFolder((await buildSite()).root), 0));
    browser = await launchBrowser();
  });
  afterAll(async () => {
    await browser?.close();
    await stop?.();
  });

  return async function open(path, options = {}) {
    const context = await browser.newContext({ baseURL: url, ...options });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    const [requests, errors] = [[], []];
    context.on('request', (request) => requests.push(request));
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(path);
    return Object.assign(page, { seenRequests: requests, seenErrors: errors });
  };
}
