import type { TrackerReaders } from '../../../readers/tracker-readers.ts';
import { isGithubJson, readGithubJson } from './json.ts';

export const readers: TrackerReaders = {
  json: { recognises: isGithubJson, read: readGithubJson },
  exportSyntax: /"(?:issue_url|html_url|isMinimized)" ?:/,
  hints: { formats: 'JSON' },
};
