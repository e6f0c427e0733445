import fs from 'node:fs';
import path from 'node:path';
import { displayPath } from '../files/paths.ts';
import { cleanLine } from '../markup/clean.ts';
import { InputError } from '../problems/diagnostic.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import type { Entry } from './entry.ts';

/** It changes nothing until someone fills it in, and copies no fact that a later import may update. */
const starter = (id: string, title: string): string => `---
# ${cleanLine(title)}
corrects: ${id}

# Each key replaces what was imported. Remove the # before those that you need.
# title: What a reader sees go wrong
# error: The line that a reader would search for
# introducedIn: [1.2.0]
# fixedIn: [1.2.3]
# featured: true
# hidden: true

# Write the workaround and the cause below. To remove a wrong one without replacing it:
# workaround: false
# cause: false
---

## Workaround

## Cause
`;

/** Writes an article that corrects a bug, and gives its path. */
export function startArticle(site: SiteFolder, { bug, articleFiles }: Entry): string {
  const file = path.join(site.articles, `${bug.id}.md`);
  const [existing] = articleFiles;
  if (existing)
    throw new InputError({ file: existing, message: `is already an article about ${bug.id}` });
  fs.mkdirSync(site.articles, { recursive: true });
  fs.writeFileSync(file, starter(bug.id, bug.title), { flag: 'wx' });
  return displayPath(file);
}
