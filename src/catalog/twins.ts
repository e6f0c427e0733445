// A backport often has an id of its own, and nothing but its release note ties it to the original.
// A wrong twin would lend a bug a fix that it lacks, so any doubt keeps two notes apart.
import { stemmer } from 'stemmer';
import { distinct } from '../text/distinct.ts';
import { memoised } from '../text/memo.ts';
import { shippedFixes } from '../versions/history.ts';
import { opensStream, streamKey } from '../versions/version.ts';
import type { Entry } from './entry.ts';

/** Unrelated bugs share a note as short as "Fixed a crash on startup". */
const MIN_WORDS = 8;

/** The share of pairs of adjacent words that two notes must have in common. */
const MIN_LIKENESS = 0.6;

/** A note is compared only with those that have two of its rarest words among their own rarest. */
const RARE_WORDS = 10;

/** A rare word that more notes than this have belongs to a template. */
const MAX_HOLDERS = 50;

/** A note with fewer words is one sentence, in which any word may tell two bugs apart. */
const FULL_NOTE = 24;

/** The same words after more days than this are more likely a relapse than a backport. */
const MAX_DAYS = { sentence: 90, fullNote: 366 };

/** Notes that differ in no more words than this were filled in from one form, and not reworded. */
const MAX_BLANKS = 2;

const WORD = /[\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*/gu;

/** Words that editors exchange freely. */
const FILLER = new Set(
  'a an the this that these those it its is are was were be been has have had do does did will would can could may might which and to of in for with as now previously currently therefore result bug fix update release issue'
    .split(' ')
    .map(stemmer),
);

/** What one bug's note says in one stream. */
interface Note {
  entry: Entry;
  stream: string;
  /** The release or the advisory. */
  place?: string;
  date?: string;
  text: string;
  stems: string[];
}

const stemOf = memoised((word) => stemmer(word.toLowerCase().replaceAll(/(?<=\D)-/g, '')));

function readNotes(entry: Entry, line: string): Note[] {
  const published = entry.listings
    .filter(({ shipment }) => shipment.product === line)
    .map(({ shipment: { stream, version, advisories, date }, listing }) => ({
      stream,
      place: version ?? advisories[0],
      date,
      text: listing.note,
    }));
  const [history, text] = [entry.histories.get(line), entry.bug.releaseNote];
  const recorded =
    history && text
      ? shippedFixes(history).map(({ stream, version, date }) => ({
          stream,
          place: version,
          date,
          text,
        }))
      : [];
  return [...Map.groupBy([...published, ...recorded], ({ stream }) => streamKey(stream))].flatMap(
    ([stream, [note]]) => {
      const stems = note?.text.match(WORD)?.map(stemOf) ?? [];
      return note && stems.length >= MIN_WORDS ? { ...note, entry, stream, stems } : [];
    },
  );
}

const pairsIn = ({ stems }: Note): Set<string> =>
  new Set(stems.slice(1).map((stem, index) => `${stems[index]} ${stem}`));

/** The words of one note that the other lacks. */
function ownWords(note: Note, other: Note): RegExpExecArray[] {
  const shared = new Set(other.stems);
  return [...note.text.matchAll(WORD)].filter(
    ([word]) => !shared.has(stemOf(word)) && !FILLER.has(stemOf(word)),
  );
}

/** A number, an identifier, or a capital within a sentence. */
const isName = ({ 0: word, index, input }: RegExpExecArray): boolean =>
  /[\d._]|.\p{Lu}/u.test(word) ||
  input[index - 1] === '`' ||
  (/^\p{Lu}/u.test(word) && /[\p{L},] $/u.test(input.slice(0, index)));

const isSentence = ({ stems }: Note): boolean => stems.length < FULL_NOTE;

function saysTheSame(a: Note, b: Note): boolean {
  const [left, right] = [pairsIn(a), pairsIn(b)];
  if (2 * left.intersection(right).size < MIN_LIKENESS * (left.size + right.size)) return false;
  const differences = [ownWords(a, b), ownWords(b, a)];
  const counts = differences.map((words) => distinct(words.map(([word]) => stemOf(word))).length);
  if (isSentence(a) || isSentence(b)) return counts.every((count) => count === 0);
  // One says AWS where the other says Azure, or upload where the other says download.
  return (
    !differences.every((words) => words.some(isName)) &&
    !counts.every((count) => count > 0 && count <= MAX_BLANKS)
  );
}

/** For each note, those that say the same. It takes time in proportion to the number of notes. */
function matchNotes(notes: Note[]): Map<Note, Note[]> {
  const frequencies = new Map<string, number>();
  for (const { stems } of notes)
    for (const stem of new Set(stems)) frequencies.set(stem, (frequencies.get(stem) ?? 0) + 1);
  const frequency = (stem: string): number => frequencies.get(stem) ?? 0;

  const holders = new Map<string, Note[]>();
  const matches = new Map<Note, Note[]>(notes.map((note) => [note, []]));
  for (const note of notes) {
    const rarest = distinct(note.stems)
      .filter((stem) => frequency(stem) > 1 && frequency(stem) <= MAX_HOLDERS)
      .toSorted((a, b) => frequency(a) - frequency(b))
      .slice(0, RARE_WORDS);
    const earlier = rarest.flatMap((stem) => holders.get(stem) ?? []);
    for (const [other, { length }] of Map.groupBy(earlier, (each) => each)) {
      if (length < 2 || other.entry === note.entry || !saysTheSame(note, other)) continue;
      matches.get(note)?.push(other);
      matches.get(other)?.push(note);
    }
    for (const stem of rarest) holders.getOrInsert(stem, []).push(note);
  }
  return matches;
}

function mayBeBackport(a: Note, b: Note): boolean {
  const days = Math.abs(Date.parse(a.date ?? '') - Date.parse(b.date ?? '')) / 86_400_000 || 0;
  if (a.stream === b.stream) return false;
  if (!isSentence(a) && !isSentence(b)) return days <= MAX_DAYS.fullNote;
  // A backport goes into an update, so one line in both 1.1.0 and 1.2.0 tells of two fixes.
  return days <= MAX_DAYS.sentence && ![a, b].every(({ place = '' }) => opensStream(place));
}

/** Sets each bug's twins. The histories must not have borrowed from relatives yet. */
export function findTwins(entries: Entry[]): void {
  const noted = entries.filter(({ bug, listings }) => bug.releaseNote || listings.length > 0);
  for (const line of distinct(noted.flatMap(({ histories }) => [...histories.keys()]))) {
    const matches = matchNotes(noted.flatMap((entry) => readNotes(entry, line)));
    // Words that one stream uses for several entries do not tell one bug from another.
    const isStockPhrase = (note: Note): boolean =>
      Map.groupBy([note, ...(matches.get(note) ?? [])], ({ stream }) => stream)
        .values()
        .some((same) => distinct(same.map(({ place, text }) => `${place} ${text}`)).length > 1);
    for (const [note, others] of matches) {
      const twins = others.filter(
        (other) => mayBeBackport(note, other) && !isStockPhrase(note) && !isStockPhrase(other),
      );
      note.entry.twins = distinct([...note.entry.twins, ...twins.map(({ entry }) => entry)]);
    }
  }
}
