// Changelogs use little of reStructuredText, and plain text imitates it. Both are rewritten as Markdown.
import { dayIn } from './headings.ts';
import { kindOfLabel } from './kinds.ts';

const RULE = /^([=\-~^#*+"'`_.])\1{2,}$/;
/** Lines such as `fix: a crash` and `#12  Fix a crash` are items too, though they have no bullet. */
const BULLET =
  /^( *)(?:[-*+•·]|\*\*|#\.|(?:o|\d\d?\.)(?= +[A-Z])) +(?=\S)|^(?=(?![Rr]eleased|[Dd]ate)\w{2,8} {0,3}: +\S| *(?:#\d+ )+ \S)/;
/** In a list without bullets, each line starts so. */
const ITEM_VERB = /^(?:Fix|Add|Remov|Updat|Chang|Improv)(?:e?[sd]?) /;
/** It may be centred over several lines. */
const TITLE =
  /^\s*(?:[\w.-]+ +){0,3}[\w.-]+(?:\s+version +\d\S*)?\s+(?:change ?log|changes|release notes) *\n *\n/i;
const LABEL = /^[A-Z][\w -]{2,40}:$|^[A-Z][a-z]+(?: \w+)?$|^[A-Z ]{4,30}$/;
const BANNER = /^={5,} +(\S.*\S) ={5,}$/;
const OUTLINE_HEADING = /^(?:\*{2,3} |\* (?=Noteworthy |Version \d|Changes in )|[#=]{1,4} )/;

/** `2.4.1`, `Version 2.4.1 (2026-03-02)`, `Changes with Kettle 2.4.1`, `2026-03-02 v2.4.1`. */
const RELEASE_LINE =
  /^(?:[A-Za-z][\w'-]* +(?:- )?){0,6}(?:[\d.-]{10}\W+(?:\w+ )?)?\[?[\w@/-]{0,40}?\d+\.\d[\w.+-]*\]?(?::|[\s,]+(?:[-–/([:,\d]|[A-Z]|released|unreleased).{0,50})?$/;

const INLINE =
  /``(.+?)``(?!`)|(?::([\w:-]{1,30}):)?`([^`]+)`(_{0,2})|https?:\/\/[^\s<>]+|[\\<&[\]*_~|]/g;

/** Sphinx roles that name an issue or a pull request by its number. */
const ROLE_PREFIXES: [RegExp, string][] = [
  [/^(?:gh|(?:gh-?)?issue|bug|ticket)$/, '#'],
  [/^(?:gh-?)?(?:pr|pull)$/, 'PR #'],
  [/^(?:gh-?)?user$/, '@'],
];

function convertInline(line: string): string {
  return line.replaceAll(INLINE, (written, literal, role = '', content, linkMark) => {
    if (literal) return `\`\` ${literal} \`\``;
    if (!content) return written.length > 1 || written === '*' ? written : `\\${written}`;
    const [, label = content, target] = /^([^<]*)<([^<>]+)>$/.exec(content) ?? [];
    if (linkMark) return target ? `[${label.trim() || target}](<${target}>)` : label;
    const prefix = ROLE_PREFIXES.find(([pattern]) => pattern.test(role))?.[1];
    if (prefix) return prefix + label.replaceAll(/, */g, `, ${prefix}`);
    return `\`${(role && label.trim().replace(/^~/, '')) || content}\``;
  });
}

function convertListTable(lines: string[]): string {
  const [options = '', ...written] = lines.join('\n').split(/^ *\* +- */m);
  const rows = written.map((row) =>
    row.split(/^ *-(?: |$)/m).map((cell) => convertInline(cell.replaceAll(/\s+/g, ' '))),
  );
  const blanks = rows[0]?.map(() => ' ') ?? [];
  const header = (options.includes(':header-rows:') && rows.shift()) || blanks;
  return [header, blanks.map(() => '-'), ...rows].map((row) => `|${row.join('|')}|`).join('\n');
}

const indentOf = (line: string): number => line.search(/\S|$/);

/** Markdown for a changelog in reStructuredText or plain text. */
export function plainTextToMarkdown(source: string): string {
  const title = TITLE.exec(source)?.[0] ?? '';
  const lines = source
    .slice(title.length)
    .split('\n')
    .map((line) => line.replaceAll('\t', '    ').trimEnd());
  const hasUnderlinedReleases =
    lines.filter((line, index) => /\d\.\d/.test(line) && RULE.test(lines[index + 1] ?? '')).length >
    2;
  /** The style of each depth of heading. */
  const underlines = title ? ['title'] : [];
  const output = title ? [`# ${convertInline(title.trim().replaceAll(/\s+/g, ' '))}`] : [];
  /** The indents of the open list items' bullets. */
  let bullets: number[] = [];
  /** The lines of the paragraph being read, since a link or a literal may span two. */
  let pending: string[] = [];
  let marker = '';
  /** The indent of the last label that named a kind, within this release. */
  let labelIndent: number | undefined;
  const margin = (): string => '   '.repeat(bullets.length);
  const flush = (): void => {
    const text = convertInline(pending.join(' ').replace(/::$/, ':'));
    if (text) output.push(marker + text.replace(/^[#>]/, '\\$&'));
    pending = [];
  };
  const addHeading = (depth: number, text: string): void => {
    flush();
    [bullets, labelIndent] = [[], undefined];
    output.push(`${'#'.repeat(Math.min(depth, 6))} ${convertInline(text.trim())}`);
  };
  /** The end of the lines after `index` that are indented further than `indent`. */
  const endOfBlock = (index: number, indent: number): number => {
    let end = index + 1;
    while (end < lines.length && (!lines[end] || indentOf(lines[end] ?? '') > indent)) end++;
    return end;
  };
  const addCode = (index: number, indent: number): number => {
    flush();
    const end = endOfBlock(index, indent);
    const body = lines.slice(index + 1, end);
    const shared = indentOf(body.find(Boolean) ?? '');
    const code = body.map((each) => each.slice(Math.min(shared, indentOf(each))));
    output.push(['~~~~~~', ...code, '~~~~~~'].map((each) => margin() + each).join('\n'));
    return end - 1;
  };

  for (let index = 0; index < lines.length; index++) {
    const [before = '', line = '', next = ''] = [-1, 0, 1].map((step) => lines[index + step]);
    const [text, indent, bullet] = [line.trim(), indentOf(line), BULLET.exec(line)];
    const isShort = text.length < 90;
    const banner = isShort ? BANNER.exec(text)?.[1] : undefined;
    const directive = /^\.\.(?: +([\w-]+):: *(.*)|\s|$)/.exec(text);
    if (!text || RULE.test(text)) flush();
    else if (directive) {
      const [, name = '', argument = ''] = directive;
      flush();
      if (/^(?:note|warning|important|caution|attention|tip)$/.test(name)) {
        [marker, pending] = [margin(), argument ? [argument] : []];
      } else if (name.includes('code')) index = addCode(index, indent);
      else {
        const end = endOfBlock(index, indent);
        if (name === 'list-table') output.push(convertListTable(lines.slice(index + 1, end)));
        index = end - 1;
      }
    } else if (banner || (!bullet && RULE.test(next) && pending.length === 0)) {
      const style = banner ? 'banner' : next.charAt(0) + RULE.test(before);
      if (!underlines.includes(style)) underlines.push(style);
      addHeading(underlines.indexOf(style) + 1, banner ?? text);
    } else if (OUTLINE_HEADING.test(line) && isShort && !isStarredItem(line, next))
      addHeading(line.indexOf(' ') + 1, line.replaceAll(/^\S+ | [#=]+$/g, ''));
    else if (
      indent === 0 &&
      isShort &&
      (!hasUnderlinedReleases || (!before && !next && dayIn(text))) &&
      (!before || bullets.length > 0) &&
      isReleaseLine(text)
    )
      addHeading(Math.max(underlines.length, 2), text);
    else if (
      !bullet &&
      pending.length === 0 &&
      (indent <= (bullets[0] ?? 8) || indent === labelIndent) &&
      LABEL.test(text) &&
      (kindOfLabel(text) || (indent === labelIndent && text.endsWith(':') && !isSentence(text)))
    ) {
      addHeading(6, text);
      labelIndent = indent;
    } else {
      const isNextItem =
        bullets.length === 0 && ITEM_VERB.test(text) && ITEM_VERB.test(pending[0] ?? '');
      const isOutside = indent <= (bullets[0] ?? -1) && /^[A-Z].*:$/.test(text);
      if (bullet || pending.length === 0 || isNextItem || isOutside) {
        flush();
        // Numbers that lead an item may be set flush right, so their indent shows no nesting.
        bullets = bullet?.[0] === '' ? [] : bullets.filter((each) => each < indent);
        marker = margin() + (bullet ? (/\d/.test(bullet[0]) ? '1. ' : '- ') : '');
        if (bullet) bullets.push(indent);
      }
      pending.push(line.slice(bullet?.[0].length).trim());
      if (text.endsWith('::') && !next) index = addCode(index, bullet?.[0].length ?? indent);
    }
  }
  flush();
  return output.join('\n\n');
}

const isReleaseLine = (text: string): boolean =>
  !/^(?:merged|backported|since|from)\b/i.test(text) &&
  (RELEASE_LINE.test(text) || /^(?:\w+ )?changes\b.*\d\.\d/i.test(text)) &&
  (!text.endsWith('.') || /^(?:\w+ )?changes from \S+ to [\d.]+$/i.test(text));

const isSentence = (text: string): boolean => text.split(' ').length > 3;

/** GNU projects start headings with two stars, and some of them entries too. */
const isStarredItem = (line: string, next: string): boolean =>
  line.startsWith('** ') && !kindOfLabel(line) && (next !== '' || line.endsWith('.'));
