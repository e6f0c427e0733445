import { JIRA_KEY } from '../tracker.ts';
import { csvLayouts } from '../../../readers/containers/csv.ts';
import type { Unsupported } from '../../../readers/tracker-readers.ts';

/** Reading only the columns that we know would miss the one that restricts an issue. */
export const TRANSLATED_CSV: Unsupported = {
  message: "lists Jira issues, but not under the headers of Jira's English export",
  hint: 'Set the language in your Jira profile to English and export it again, or export XML.',
};

const KEY_CELL = new RegExp(`^"?${JIRA_KEY}"?$`);

/** Whether a table that no reader knows has a header, and a Jira key as a cell of its first row. */
export function isTranslatedJiraCsv(text: string): boolean {
  return csvLayouts(text).some(({ delimiter, offset, keys }) => {
    const [header = '', row = ''] = text.slice(offset, offset + 100_000).split(/[\r\n]+/, 2);
    const hasKeyCell = (line: string): boolean =>
      line.split(delimiter).some((cell) => KEY_CELL.test(cell));
    return (
      keys.size > 2 && !header.includes(`${delimiter} `) && !hasKeyCell(header) && hasKeyCell(row)
    );
  });
}
