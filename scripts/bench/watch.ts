import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { writeFiles } from '../../src/files/write.ts';
import { type Measure, median } from './measure.ts';

const SAVES = 3;

/** A writer reads the page before saving again, and meanwhile the server finishes the search index. */
const PAUSE_MILLISECONDS = 8000;

/** The time from saving an article about a bug until its open page shows it. */
export async function measureWatch(cli: string, site: string, id: string): Promise<Measure> {
  const server = spawn(process.execPath, [cli, 'serve', '--watch', '--port', '0', '--dir', site]);
  const browser = await chromium.launch({ executablePath: process.env.BUGBOOK_BROWSER });
  try {
    const [said] = await once(server.stderr, 'data');
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    await page.goto(`${/http\S+\//.exec(String(said))?.[0]}bugs/${id}/`);
    const seconds: number[] = [];
    for (let save = 1; save <= SAVES; save++) {
      await sleep(PAUSE_MILLISECONDS);
      const [started, advice] = [performance.now(), `Restart it ${save} times.`];
      writeFiles(site, [['content/articles/bench.md', `---\ncorrects: ${id}\n---\n${advice}`]]);
      await page.waitForFunction((text) => document.body?.textContent.includes(text), advice);
      seconds.push((performance.now() - started) / 1000);
    }
    return { seconds: median(seconds) };
  } finally {
    server.kill();
    await browser.close();
    fs.rmSync(path.join(site, 'content/articles'), { recursive: true, force: true });
  }
}
