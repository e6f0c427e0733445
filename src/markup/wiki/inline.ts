import { attachmentUrl, type MarkupContext } from '../context.ts';
import { type Inline, link, text, textOf } from '../nodes.ts';
import { spellScript } from '../scripts.ts';
import { BARE_URL, safeUrl, trimUrl } from '../urls.ts';

const STYLES = { '*': 'strong', _: 'emphasis', '+': 'emphasis', '-': 'delete' } as const;
type Marker = keyof typeof STYLES;

const ICONS: Record<string, string> = { '(/)': '✓', '(x)': '✗', '(!)': '⚠' };

// Every span is bounded or stops at its own opener, so unclosed ones cost linear time.
const TOKEN = new RegExp(
  [
    String.raw`\{\{(?:\{\})?(?<monospace>(?:(?!\{\{).){1,1000}?)(?:\{\})?\}\}(?!\})`,
    String.raw`(?<colour>\{color(?::[^{}]{0,40})?\}|\{anchor:[^{}]{0,80}\})`,
    String.raw`\[(?<bracketed>[^[\]]{1,2000})\]`,
    String.raw`!(?<image>[^\s!|][^!|]{0,500}?\.(?:png|jpe?g|gif|bmp|svg|webp|tiff?)|https?://[^\s!|]+)(?:\|[^!]{0,200})?!`,
    String.raw`(?<url>${BARE_URL})`,
    String.raw`\{(?<forcedScript>[~^])\}(?<forcedText>[^{}]{1,200})\{\k<forcedScript>\}`,
    // Only one short word counts, and not after a letter: `HEAD^2^` and `~/a ~/b` are text.
    String.raw`(?<=^|[\s(]|\b\d{1,9})(?<script>[~^])(?<scriptText>[-+]?[a-z\d]{1,20})\k<script>(?![\w~^])`,
    // Within a sentence, `(x)` and `(!)` are more often a variable and an aside than icons.
    String.raw`(?<icon>(?<!\S)\(/\)(?!\w)|^\([x!]\)(?!\S)|(?<=\s)(?<!function )\(x\)(?=\s*$|\s[-–:]|[,;]))`,
    String.raw`(?<lineBreak>(?<=^|\s)\\\\(?=\s|$))`,
    String.raw`(?<![\w:]\\*)\\(?<escaped>[-*_+!#|])|\\(?<bracket>[[\]{}])`,
    String.raw`\{(?<forced>[*_+-])\}|(?<![a-z\d](?=.[a-z\d]))(?<marker>[*_+-])`,
  ].join('|'),
  'gi',
);

const isWordCharacter = (character: string): boolean => /[\p{L}\p{N}]/u.test(character);

/** Jira styles far more than people mean it to, so a marker counts only where it plainly wraps words. */
function opens(marker: Marker, before: string, after: string): boolean {
  if (!/^$|[\s(["'}*_]/.test(before) || before === marker || after === marker) return false;
  return marker === '-' || marker === '+' ? /[\p{L}[]/u.test(after) : /[^\s.,/]/.test(after);
}

function closes(marker: Marker, before: string, after: string): boolean {
  if (/[\s/]/.test(before) || before === marker || after === marker) return false;
  return marker === '-' || marker === '+' ? /^$|[\s.,;:)]/.test(after) : !isWordCharacter(after);
}

export function parseWikiInline(line: string, context: MarkupContext): Inline[] {
  if (!/[-*_+{[!\\~^]|\([/x]\)/.test(line)) return [text(line)];
  const nodes: Inline[] = [];
  const openers = new Map<Marker, number>();
  let position = 0;

  const toggle = (marker: Marker, written: string, mayOpen: boolean, mayClose: boolean): void => {
    const opener = openers.get(marker);
    if (opener !== undefined && mayClose) {
      const children = nodes.splice(opener).slice(1);
      for (const [other, index] of openers) if (index >= opener) openers.delete(other);
      nodes.push({ type: STYLES[marker], children });
    } else {
      if (mayOpen) openers.set(marker, nodes.length);
      nodes.push(text(written));
    }
  };

  const pattern = new RegExp(TOKEN);
  for (let match; (match = pattern.exec(line)); position = pattern.lastIndex) {
    nodes.push(text(line.slice(position, match.index)));
    const token = match.groups ?? {};
    if (token.marker) {
      const marker = token.marker as Marker;
      const [before, after] = [line.charAt(match.index - 1), line.charAt(pattern.lastIndex)];
      toggle(marker, marker, opens(marker, before, after), closes(marker, before, after));
    } else if (token.forced) toggle(token.forced as Marker, match[0], true, true);
    else if (token.script ?? token.forcedScript) {
      const script = (token.script ?? token.forcedScript) === '^' ? 'sup' : 'sub';
      const content = token.scriptText ?? token.forcedText ?? '';
      nodes.push(
        ...spellScript(
          script,
          parseWikiInline(content, context).filter((each) => textOf(each)),
        ),
      );
    } else if (token.url) {
      const url = trimUrl(token.url);
      pattern.lastIndex = match.index + url.length;
      nodes.push(text(url));
    } else if (token.bracketed) {
      const linked = parseLink(token.bracketed, context);
      if (!linked) pattern.lastIndex = match.index + 1;
      nodes.push(linked ?? text('['));
      // A mention is drawn in its own style, so people often type no space after it.
      if (linked?.type === 'text' && isWordCharacter(line.charAt(pattern.lastIndex)))
        nodes.push(text(' '));
    } else nodes.push(parseSpan(token, context));
  }
  return [...nodes, text(line.slice(position))];
}

function parseSpan(token: Record<string, string | undefined>, context: MarkupContext): Inline {
  if (token.monospace) {
    return { type: 'inlineCode', value: token.monospace.replaceAll(/\\([-*_[\]{}|])/g, '$1') };
  }
  if (token.icon) return text(ICONS[token.icon.toLowerCase()] ?? token.icon);
  if (token.image) {
    return link(safeUrl(token.image) ?? attachmentUrl(token.image, context), [text(token.image)]);
  }
  return token.lineBreak ? { type: 'break' } : text(token.escaped ?? token.bracket ?? '');
}

/** Brackets that hold no address are text, as in `[ERROR]` or `items[0]`. */
function parseLink(content: string, context: MarkupContext): Inline | undefined {
  const [first = '', second, ...tooltip] = content.split('|').map((part) => part.trim());
  const target = second ?? first;
  const label = second === undefined ? undefined : parseWikiInline(first, context);
  if (/^~[\w.@:+-]+$/.test(target)) {
    const name = context.people?.get(target.replace(/^~(accountid:)?/, ''));
    return text(`@${name ?? 'someone'}`);
  }
  if (/^\^./.test(target)) {
    return link(attachmentUrl(target.slice(1), context), label ?? [text(target.slice(1))]);
  }
  const isAddress = /^\w+:\/\/\S+$/.test(target) && safeUrl(target);
  const hasOnlyHints = tooltip.every((part) => part.startsWith('smart-'));
  return isAddress && hasOnlyHints ? link(target, label ?? [text(target)]) : undefined;
}
