import { describe, expect, test } from 'vitest';
import { imported, importedAsPublic } from '../testing/site.ts';
import { parseDate } from './dates.ts';

const ROWS = [
  ['Issue key', 'Summary', 'Status', 'Created', 'Description'],
  [
    'LF-1',
    'The café “menu” is not shown when the page is loaded',
    'Open',
    '2026-07-25 11:50',
    '"First line\nand the second"',
  ],
];
const table = (delimiter, rows = ROWS) => `${rows.map((row) => row.join(delimiter)).join('\n')}\n`;
const clean = table(',');
const windows1252 = (text) => Buffer.from(text.replace('“', '\x93').replace('”', '\x94'), 'latin1');

test.for([
  ['a byte order mark', `\ufeff${clean}`],
  ['UTF-16', Buffer.from(`\ufeff${table('\t')}`, 'utf16le')],
  ['Windows-1252', windows1252(clean)],
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['semicolons', `sep=;\n${table(';')}`],
  ['headers in capitals', table(',', [ROWS[0].map((name) => ` ${name.toUpperCase()}`), ROWS[1]])],
  [
    'a title, blank rows and a footer',
    `July bugs,,\n\n${clean},,,,\n\nGenerated at Sat Jul 25 by Jira`,
  ],
  ['another spelling of the date', clean.replace('2026-07-25 11:50', '25/Jul/26 11:50 AM')],
])('a CSV file with %s gives the same page', async ([, saved]) => {
  const [expected, actual] = await Promise.all([
    importedAsPublic({ 'a.csv': clean }),
    importedAsPublic({ 'a.csv': saved }),
  ]);
  expect(actual.mdx('lf-1')).toBe(expected.mdx('lf-1'));
});

test.for([
  ['2026-07-15 12:40:00 -0400', '2026-07-15T16:40:00Z'],
  ['2026-10-19 14:26 EDT', '2026-10-19T18:26:00Z'],
  ['2026-03-30T12:35:31.477+0000', '2026-03-30T12:35:31Z'],
  ['Thu, 9 Apr 2026 08:01:59 +0200', '2026-04-09T06:01:59Z'],
  ['25/Jul/24 12:50 AM', '2024-07-25T00:50:00Z'],
  ['6/15/2024 22:51', '2024-06-15T22:51:00Z'],
  ['03.04.2024', '2024-04-03T00:00:00Z'],
  ['March 3rd, 2026', '2026-03-03T00:00:00Z'],
  ['45498.5', '2024-07-25T12:00:00Z'],
  ['3/4/2024', undefined],
  ['2026-02-30', undefined],
  ['2026-01-01 10:00 IST', undefined],
])('the date %s', ([written, expected]) => {
  expect(parseDate(written)).toBe(expected);
});

test('a last row that reads like a footer is kept if it has a key', async () => {
  expect(
    (
      await importedAsPublic({ 'a.csv': 'Summary,Key\nFirst,LF-1\nExported at night,LF-2\n' })
    ).ids(),
  ).toHaveLength(2);
});

describe('day and month', () => {
  const dated = (...dates) => ({
    'a.csv': `Key,Summary,Created\n${dates.map((date, index) => `LF-${index + 1},A,${date}\n`).join('')}`,
  });

  test('are settled by any date in the file', async () => {
    expect((await importedAsPublic(dated('3/4/2026', '25/4/2026'))).bug('lf-1').created).toBe(
      '2026-04-03T00:00:00Z',
    );
  });

  test('are never guessed', async () => {
    await expect(importedAsPublic(dated('3/4/2026'))).rejects.toMatchObject({
      problems: [{ hint: expect.stringContaining('dateOrder') }],
    });
    const site = await importedAsPublic(dated('3/4/2026'), {
      sources: [{ path: 'a.csv', dateOrder: 'month-first' }],
    });
    expect(site.bug().created).toBe('2026-03-04T00:00:00Z');
  });
});

test.for([
  ['%PDF-1.7', 'a PDF'],
  ['PK\x03\x04..xl/workbook.xml', 'an Excel workbook'],
  ['PK\x03\x04..word/document.xml', 'a Word document'],
  ['<!DOCTYPE html><title>Bug 1</title>', 'a saved web page'],
])('%j is told which export to use', async ([content, kind]) => {
  await expect(imported({ saved: content })).rejects.toMatchObject({
    problems: [{ message: expect.stringContaining(kind), hint: expect.stringMatching(/CSV|XML/) }],
  });
});

test('CSV exports joined into one file are each read by their own header', async () => {
  const first = 'Key,Summary,Labels,Labels,Description,Security Level\nLF-1,First,a,b,One,\n';
  const second =
    '\ufeffKey,Summary,Description,Security Level\nLF-2,Second,Two,\nLF-3,hush,,Staff\n';
  const site = await imported({ 'a.csv': first + second });
  expect([site.ids(), site.bug('lf-2').report]).toEqual([['lf-1', 'lf-2'], 'Two']);
});

test.for(['\n', '\r\n'])('a bad row is reported by its line, with %j in a cell', async (end) => {
  const csv = 'Key,Summary\nLF-1,"a\nb\nc"\n\nodd,x\n'.replaceAll('\n', end);
  expect((await importedAsPublic({ 'a.csv': csv })).messages).toContain('line 6 was skipped');
});

test.for([
  ['Key,Summary,Description,Security Level', 'LF-', 'lf-2'],
  ['Key,Summary,Description,Custom field (Embargo Status)', 'LF-', 'lf-2'],
  ['Bug ID,Summary,Whiteboard,Groups', '', 'bz-2'],
])('a row that ends before the last column of %j is skipped', async ([header, prefix, id]) => {
  const site = await importedAsPublic({
    'a.csv': `${header}\n${prefix}1,hush,one\ntwo,Staff\n${prefix}2,Open,three,\n`,
  });
  expect(site.ids()).toEqual([id]);
  expect(site.messages).toContain('line 2 was skipped: it ends before the column');
});

test.for([
  'Key,Summary,Security Level\nLF-1,hush,\nStaff\nLF-2,Open,\nLF-3,Open,\n',
  'Key,Summary,Security Level,Labels\nLF-1,hush,\nStaff,a\nLF-2,Open,\nLF-3,Open,,b\n',
  'Key,Summary,Security Level,Description,Labels\nLF-1,hush,\nStaff,one\ntwo,a\nLF-2,Open,\nLF-3,Open,,,\n',
  'Key,Summary,Security Level\nLF-1,hush,\nStaff,\nLF-2,Open,\nodd,Open,\nLF-3,Open,\n',
])('so is one that goes on in the next line, after the comma: %j', async (csv) => {
  const site = await importedAsPublic({ 'a.csv': csv });
  expect(site.ids()).toEqual(['lf-2', 'lf-3']);
  expect(site.messages).toContain('line 2 was skipped: the next line is no row, and may be its');
});

test('a sentence that lists columns is no header, but a header may have spaces', async () => {
  const site = await importedAsPublic({
    'a.txt':
      'Description of problem: The list is wrong.\nCheck the name, key, status, and owner.\nActual results: "none\n',
    'b.txt': 'Key, Summary, Status\nLF-1, It hangs, Open\n',
  });
  expect(site.ids()).toEqual(['lf-1', expect.stringMatching(/^thread-/)]);
});

test.for([
  ['45498', 'Asia/Tokyo', '2024-07-25T00:00:00Z'],
  ['45498.5', 'Asia/Tokyo', '2024-07-25T03:00:00Z'],
  ['2024-01-25 10:00 CST', 'Asia/Shanghai', '2024-01-25T02:00:00Z'],
  ['2024-01-25 10:00 CST', 'America/New_York', '2024-01-25T16:00:00Z'],
])('the date %s from a source in %s', ([written, zone, expected]) => {
  expect(parseDate(written, { zone })).toBe(expected);
});

describe('a version with a decimal comma', () => {
  test.for([
    ['Key;Summary;Affects Version/s\nLF-1;1,5 times slower;2,1\n', ['2.1']],
    ['Bug ID\tSummary\tVersion\n1\t1,5 times slower\t2,10\n', ['2.10']],
    ['Key;Summary;Affects Version/s\nLF-1;1,5 times slower;24, 25\n', ['24', '25']],
  ])('is read in %j', async ([csv, foundIn]) => {
    const site = await importedAsPublic({ 'a.csv': csv });
    expect(site.bug()).toMatchObject({ foundIn, title: '1,5 times slower' });
  });

  test('stops the import where it may be a list', async () => {
    await expect(
      importedAsPublic({ 'a.csv': 'Key,Summary,Fix Version/s\nLF-1,A,"2,1"\n' }),
    ).rejects.toMatchObject({
      problems: [{ place: 'line 2', message: expect.stringContaining('one version or two') }],
    });
  });
});

test('full-width values are read, and Japanese text is left as written', async () => {
  const site = await imported({
    'a.csv': `Key,Summary,Status,Resolution,Fix Version/s,Component/s,Created,Security Level
ＬＦ－１,起動しない（２回目）,Closed,Ｆｉｘｅｄ,２．１,画面（管理）,２０２６－０７－２５,\n`,
  });
  expect(site.bug('lf-1')).toMatchObject({
    title: '起動しない（２回目）',
    fixedIn: ['2.1'],
    components: ['画面（管理）'],
    created: '2026-07-25T00:00:00Z',
  });
});

test.for([
  'Zusammenfassung;Vorgangsschlüssel;Vorgangs-ID;Status\nEs hängt;LF-1;101;Offen\n',
  '要約,課題キー,説明\n止まる,LF-1,"Description of problem: x\nSteps to Reproduce: y"\n',
])('a Jira CSV in another language is told to export in English: %j', async (csv) => {
  await expect(imported({ 'a.txt': csv })).rejects.toMatchObject({
    problems: [{ hint: expect.stringContaining('English') }],
  });
});
