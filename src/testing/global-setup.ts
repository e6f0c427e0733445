import { execSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = [
  // It opens a page several times faster than the whole browser.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

function findBrowser() {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = [
    ...NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))),
    chromium.executablePath(),
  ];
  return candidates.find((file) => fs.existsSync(file));
}

function installBrowser() {
  const canUseApt = process.getuid?.() === 0 && fs.existsSync('/usr/bin/apt-get');
  const command = canUseApt
    ? 'apt-get update -qq && apt-get install -y -qq chromium-headless-shell'
    : 'npx playwright-core install chromium';
  console.error(`No Chrome or Chromium was found, so running: ${command}`);
  execSync(command, {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
  const installed = findBrowser();
  if (!installed)
    throw new Error('No browser could be installed. Set BUGBOOK_BROWSER to the path of one.');
  return installed;
}

export function setup() {
  process.env.BUGBOOK_BROWSER ??= findBrowser() ?? installBrowser();
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'bugbook-test-'));
  process.env.BUGBOOK_TEST_SCRATCH = scratch;
  return () => fs.rmSync(scratch, { recursive: true, force: true });
}
