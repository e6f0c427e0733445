import type { FieldBag } from '../../../readers/field-bag.ts';

const BULLET = /^(\s*)[•*] ?(.*)$/;
const LABELLED = /^([A-Z][\w /()-]{1,40}):(?:\s+([^]*))?$/;
const DEBRIS =
  /^(?:XML\s*Word\s*Printable\w*|Export|Log In|Details|null|(?:Export: )?XML.*Printable.*|)$/;
const LISTS = /^(?:(?:Affects|Fix|Target) Version(?:\/s)?|Component\/s|Labels)$/;

/** Values that belong to one field only, so they need no label. `Critical` and `Done` do not. */
const TELLTALES: [string, RegExp][] = [
  ['type', /^(?:Bug|Story|Task|Sub-task|Epic|Improvement|New Feature|Vulnerability)$/],
  ['severity', /^(?:Important|Moderate|Informational)$/],
  [
    'release note type',
    /^(?:Bug Fix|Known Issue|Release Note Not Required|Deprecated Functionality|Removed Functionality|Technology Preview|CVE - Common Vulnerabilities and Exposures)$/,
  ],
  [
    'security level',
    /^(?:Red Hat (?:Employee|Internal|Partner|Engineering Authorized)|Embargoed Security Issue|Security Issue|Restricted|Confidential)\b/,
  ],
];

/** Reads the fields under a page's title into `bag`, and gives the index of the line after them. */
export function readDetails(lines: string[], bag: FieldBag): number {
  const { entries, end } = splitEntries(lines);
  let previousName: string | undefined;
  for (const entry of entries) {
    const [, label, labelled = ''] = LABELLED.exec(entry) ?? [];
    const value = withoutDouble(label ? labelled : entry);
    const isNote = !label && previousName === 'release note type' && entry.startsWith('Hide\n');
    const name =
      label ??
      (isNote ? 'release note text' : TELLTALES.find(([, telltale]) => telltale.test(value))?.[0]);
    if (name)
      bag.add(
        name,
        LISTS.test(name)
          ? value.split(/\s*[,\n]\s*/)
          : [value.replace(/\s*\(View Workflow\)$/, '')],
      );
    previousName = name;
  }
  return end;
}

/** A long value stands twice, under `Hide` and under `Show`. */
function withoutDouble(value: string): string {
  return (/^Hide\n([^]*?)\n\s*Show(?:\n|$)/.exec(value)?.[1] ?? value).trim();
}

function splitEntries(lines: string[]): { entries: string[]; end: number } {
  const heading = lines.findIndex((line) => line.trim() === 'Description');
  const entries: string[][] = [];
  let indent: number | undefined;
  let isHidden = false;

  for (const [index, line] of (heading < 0 ? lines : lines.slice(0, heading)).entries()) {
    const [, spaces, bulleted] = BULLET.exec(line) ?? [];
    const text = line.trim();
    indent ??= spaces?.length;
    const startsEntry = indent === undefined ? LABELLED.test(text) : spaces?.length === indent;
    const entry = entries.at(-1);
    if (startsEntry && !isHidden) entries.push([(bulleted ?? text).trim()]);
    else if (entry && (text || isHidden || heading >= 0 || entry.at(-1)?.endsWith(':')))
      entry.push(text);
    else if (entry ? !continuesAfter(lines, index, indent) : !DEBRIS.test(text) && heading < 0) {
      return { entries: entries.map(joined), end: index };
    }
    if (/^(?:[•*] ?)?Hide$/.test(text)) isHidden = true;
    if (text === 'Show') isHidden = false;
  }
  return { entries: entries.map(joined), end: heading < 0 ? lines.length : heading + 1 };
}

const joined = (entry: string[]): string => entry.join('\n').trim();

/** Whether the list of fields goes on after a blank line. */
function continuesAfter(lines: string[], blank: number, indent: number | undefined): boolean {
  const next = lines.slice(blank, blank + 5).find((line) => line.trim()) ?? '';
  return indent !== undefined && BULLET.exec(next)?.[1]?.length === indent;
}
