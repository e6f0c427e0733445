import { type Inline, paragraph, text, textOf } from './nodes.ts';

const ON_THE_LINE = '0123456789+-−';
const SCRIPTS = {
  sup: { characters: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻', sign: '^' },
  sub: { characters: '₀₁₂₃₄₅₆₇₈₉₊₋₋', sign: '_' },
};

export type Script = keyof typeof SCRIPTS;

/** A phrase in small print, an ordinal's ending or a sign such as ® means the same on the line. */
const READS_THE_SAME = /\p{L}{2}\s+\p{L}{2}|^(?:st|nd|rd|th)$|^[^\p{L}\p{N}]*$/u;

/** Spells a superscript or subscript as text, such as 10⁶ or 2^(n+1), which every output can hold. */
export function spellScript(script: Script, content: Inline[]): Inline[] {
  const { characters, sign } = SCRIPTS[script];
  const shown = textOf(paragraph(content));
  if (content.every(({ type }) => type === 'text') && /^[-+−]?\d{1,4}[-+−]?$/.test(shown))
    return [text(shown.replaceAll(/./g, (each) => characters.charAt(ON_THE_LINE.indexOf(each))))];
  if (READS_THE_SAME.test(shown)) return content;
  return shown.length === 1 ? [text(sign), ...content] : [text(`${sign}(`), ...content, text(')')];
}
