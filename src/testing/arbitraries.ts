import * as fc from 'fast-check';

const FRAGMENTS = [
  ...'*_`~#>-+=|\\{}[]()<>&!:;.@$"\'/^',
  ' ',
  ' ',
  ' ',
  '  ',
  '\t',
  '\n',
  '\n',
  '\n\n',
  '    ',
  '1. ',
  '- ',
  '---',
  '```',
  '**',
  '~~',
  'word',
  'x',
  'é',
  '😀',
  '7',
  'import ',
  'export ',
  'from "a"',
  '{1+1}',
  '{/*',
  '<script>',
  '</Comment>',
  '<br>',
  '<!--',
  '&amp;',
  '&#35;',
  'https://example.com/a',
  'HTTP://',
  'www.example.com',
  'javascript:alert(1)',
  '[^1]',
  '[a]: b',
  '](',
  'bug 12',
  'LF-3',
];

const joined = (fragments) =>
  fc
    .array(fc.constantFrom(...fragments), { maxLength: 24, size: 'max' })
    .map((parts) => parts.join(''));

/** Text made of what means something to Markdown, MDX or HTML. */
export const hostileText = joined(FRAGMENTS);

export const hostileTextWith = (extras) => joined([...FRAGMENTS, ...extras, ...extras]);
