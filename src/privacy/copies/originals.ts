import { cleanLine } from '../../markup/clean.ts';
import type { MaskingSettings } from '../../settings/masking.ts';
import { type Block, paragraph, text } from '../../markup/nodes.ts';
import { parseMarkup } from '../../markup/parse.ts';
import { RecordError } from '../../problems/diagnostic.ts';
import type { Draft } from '../../bug/draft.ts';
import type { Comment, Markup, TrackerRecord } from '../../bug/record.ts';
import { commentsOf } from '../learn.ts';
import { Masker } from '../masking/masker.ts';
import { castOf } from '../people.ts';
import { commentKey, type Restrictions } from '../restrictions.ts';
import { layOut, type Original, type CopyableText, splitPassages } from './passage.ts';
import { findTracker } from '../../trackers/table.ts';

type Numbered = Pick<Comment, 'number' | 'key' | 'isUnmarked'>;

export const commentOrigin = (id: string, key: string): string => `${id}#${key}`;

/** What is known of one bug's text, public or not. */
export interface BugTexts {
  records: TrackerRecord[];
  /** Its page before this import, if that has changed or gone. */
  former?: Draft;
  /** Its page now. */
  current?: Draft;
}

/**
 * Returns a test for comments that the page lacks because they are hidden. Most trackers hide one by
 * leaving it out of the complete thread, and a service desk's may be an internal note.
 */
function missingFrom(page: Draft | undefined): (comment: Numbered) => boolean {
  const { posts = [], isWhole } = page?.parts.discussion ?? {};
  // Exports of one thread may identify its comments in different ways.
  const styleOf = ({ key }: Numbered): string => (key ? String(/^\d+$/.test(key)) : 'position');
  const [keys, styles] = [new Set(posts.map(commentKey)), new Set(posts.map(styleOf))];
  const hasStableNumbers = Boolean(page && findTracker(page.reference)?.hasStableCommentNumbers);
  return (comment) =>
    (isWhole === true || (page !== undefined && comment.isUnmarked === true)) &&
    comment.number > 0 &&
    (comment.key !== undefined || hasStableNumbers) &&
    styles.isSubsetOf(new Set([styleOf(comment)])) &&
    !keys.has(commentKey(comment));
}

/** The texts of a record that `isWanted`, parsed and masked as they would be on a page. */
function readPassages(
  bug: string,
  record: TrackerRecord,
  masking: MaskingSettings,
  isWanted: (comment?: Comment) => boolean,
): CopyableText[] {
  const comments = commentsOf(record).filter(isWanted);
  if (comments.length === 0 && !isWanted()) return [];
  const cast = record.kind === 'bug' ? castOf(record, masking.people) : undefined;
  const masker = new Masker(masking, { logins: cast?.logins });
  const mask = (line: string): Block[] => [paragraph([text(masker.text(cleanLine(line)))])];
  const parse = (markup: Markup | null | undefined): Block[] => {
    try {
      const context = { people: cast?.names, hidesNames: masking.people === 'roles' };
      return markup ? masker.blocks(parseMarkup(markup, context)) : [];
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      return mask(String(markup?.source));
    }
  };
  const created = (record.kind === 'bug' && record.fields.created) || undefined;
  const passages = comments.map(({ number, key, body, ...comment }) =>
    number === 0
      ? layOut({ bug, part: 'report', created: created ?? comment.created }, parse(body))
      : layOut({ bug, part: { number, key }, created: comment.created }, parse(body)),
  );
  if (record.kind !== 'bug' || !isWanted()) return passages;

  const { title, releaseNote, workaround } = record.fields;
  const files = record.attachments?.map(({ name, description }) => `${name} ${description ?? ''}`);
  const fields = [
    ['title', title ? mask(title) : []],
    ['attachments', files?.flatMap(mask) ?? []],
    ['workaround', parse(workaround)],
    ['releaseNote', parse(releaseNote)],
  ] as const;
  // The environment is part of the report. Even an empty one shows that the report was exported.
  if (record.environment !== undefined && record.description !== undefined)
    passages.push(layOut({ bug, part: 'report', created }, parse(record.environment)));
  return [
    ...passages,
    ...fields.flatMap(([part, blocks]) =>
      blocks.length > 0 ? layOut({ bug, part, created }, [...blocks]) : [],
    ),
  ];
}

/** All the withheld text of one bug that this import can see. */
export function findOriginals(
  id: string,
  { records, former, current }: BugTexts,
  restrictions: Restrictions,
  masking: MaskingSettings,
): Original[] {
  const isWholeBug = restrictions.has(id);
  const restricted = new Set(restrictions.commentsOf(id));
  const isMissing = missingFrom(current);
  const isWithheld = (comment?: Numbered): boolean =>
    isWholeBug ||
    (comment !== undefined && (restricted.has(commentKey(comment)) || isMissing(comment)));
  const commentIn = ({ part }: CopyableText): Numbered | undefined => {
    if (typeof part !== 'string') return part;
    return part === 'report' ? { number: 0 } : undefined;
  };

  const written = records.flatMap((record) => readPassages(id, record, masking, isWithheld));
  // A page rearranges its text, so it is used only for what the records no longer say.
  const known = new Set(former && written.flatMap(({ words }) => words.map(({ hash }) => hash)));
  const saysMore = ({ lines, words }: CopyableText): boolean =>
    lines.some(({ start, end, stockWords }) =>
      words.slice(start + stockWords, end).some(({ hash }) => !known.has(hash)),
    );
  return [
    ...written,
    ...splitPassages(id, former?.parts ?? {})
      .filter((each) => isWithheld(commentIn(each)) && saysMore(each))
      // No text is older than its bug.
      .map((each) => ({ ...each, created: each.created ?? former?.parts.created ?? undefined })),
  ].map((passage) => {
    const comment = !isWholeBug && commentIn(passage);
    return { ...passage, origin: comment ? commentOrigin(id, commentKey(comment)) : id };
  });
}
