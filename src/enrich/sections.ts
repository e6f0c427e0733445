import type { Paragraph } from 'mdast';
import {
  type Block,
  heading,
  type Inline,
  joinLines,
  paragraph,
  text,
  textOf,
} from '../markup/nodes.ts';
import { transform } from '../markup/transform.ts';
import { type SectionKind, sectionKindOf, splitLabel } from '../prose/template.ts';

export interface Section {
  /** Absent for text before the first heading. */
  title?: string;
  kind: SectionKind;
  blocks: Block[];
}

function linesOf({ children }: Paragraph): Inline[][] {
  const lines: Inline[][] = [[]];
  for (const node of children) {
    if (node.type === 'break') lines.push([]);
    else lines.at(-1)?.push(node);
  }
  return lines;
}

const sectionHeading = (label: string): Block => {
  const title = label.trim().replace(/\s?:$/, '');
  return heading(2, [text(title.charAt(0).toUpperCase() + title.slice(1))]);
};

/** Makes headings of the lines that reporters write as `Steps to reproduce:` or in bold. */
export function liftLabels(block: Paragraph): Block[] {
  const blocks: Block[] = [];
  let pending: Inline[][] = [];
  const flush = (): void => {
    if (pending.length > 0) blocks.push(paragraph(joinLines(pending)));
    pending = [];
  };
  for (const line of linesOf(block)) {
    const whole = textOf(paragraph(line));
    const [first, second, ...rest] = line;
    const boldLabel = first?.type === 'strong' ? textOf(first) : '';
    const labelled = first?.type === 'text' ? splitLabel(first.value) : undefined;
    const isMarked = whole.endsWith(':') || boldLabel === whole || whole.includes(' ');
    if (isMarked && sectionKindOf(whole) && !line.some(({ type }) => type === 'link')) {
      flush();
      blocks.push(sectionHeading(whole));
    } else if (
      second?.type === 'text' &&
      sectionKindOf(boldLabel) &&
      whole.slice(boldLabel.length - 1, boldLabel.length + 1).includes(':')
    ) {
      flush();
      blocks.push(sectionHeading(boldLabel));
      pending.push([text(second.value.replace(/^:?\s*/, '')), ...rest]);
    } else if (first?.type === 'text' && labelled) {
      flush();
      blocks.push(sectionHeading(labelled.label));
      pending.push([text(labelled.answer), ...line.slice(1)]);
    } else pending.push(line);
  }
  flush();
  return blocks;
}

/** An author's own headings rank under the page's. */
export function demoteHeadings(blocks: Block[], highest: number): Block[] {
  return transform(blocks, (node) =>
    node.type === 'heading'
      ? [heading(highest + Number(node.depth > 2), node.children)]
      : undefined,
  );
}

/** GitHub's forms write `No response` under a question that was skipped. */
const isUnanswered = (blocks: Block[]): boolean =>
  blocks.length === 0 || (blocks.length === 1 && textOf(blocks) === 'No response');

/** Gives a description its sections as second-level headings, and drops those left empty. */
export function arrangeReport(description: Block[]): Block[] {
  const marked = description.flatMap((block): Block[] => {
    if (block.type === 'paragraph') return liftLabels(block);
    if (block.type !== 'heading') return demoteHeadings([block], 3);
    const title = textOf(block);
    return [sectionKindOf(title) ? sectionHeading(title) : heading(3, block.children)];
  });
  return sectionsOf(marked)
    .filter(({ blocks }) => !isUnanswered(blocks))
    .flatMap(({ title, blocks }) => (title ? [sectionHeading(title), ...blocks] : blocks));
}

export function sectionsOf(report: Block[]): Section[] {
  const sections: Section[] = [];
  for (const block of report) {
    if (block.type === 'heading' && block.depth === 2) {
      const title = textOf(block);
      sections.push({ title, kind: sectionKindOf(title) ?? 'other', blocks: [] });
    } else if (sections.length === 0) sections.push({ kind: 'problem', blocks: [block] });
    else sections.at(-1)?.blocks.push(block);
  }
  return sections;
}
