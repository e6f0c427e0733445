import { isUnspaced, termsOf, wordsIn } from '../words.ts';
import { MARK } from './reader.ts';

const LENGTH = 190;
const LEAD = 40;

interface Place {
  start: number;
  end: number;
  term: string;
}

function placesOf(text: string, worth: Map<string, number>): Place[] {
  const places: Place[] = [];
  let from = 0;
  for (const word of wordsIn(text)) {
    const start = text.indexOf(word, from);
    // The words of Chinese or Japanese overlap.
    from = start + (isUnspaced(word) ? 1 : word.length);
    const term = termsOf(word).find((each) => worth.has(each));
    if (!term) continue;
    const offset = isUnspaced(word) ? word.indexOf(term) : -1;
    places.push(
      offset < 0
        ? { start, end: start + word.length, term }
        : { start: start + offset, end: start + offset + term.length, term },
    );
  }
  return places;
}

/** The place from which the next few lines hold the most of the query. */
function bestStart(places: Place[], worth: Map<string, number>): number {
  let best = { start: 0, end: 0, score: 0 };
  for (const [first, { start }] of places.entries()) {
    const near = places.slice(first, first + 20).filter(({ end }) => end <= start + LENGTH - LEAD);
    const terms = [...new Set(near.map(({ term }) => term))];
    const score = terms.toSorted().reduce((sum, term) => sum + (worth.get(term) ?? 0), 0);
    if (score > best.score) best = { start, end: near.at(-1)?.end ?? start, score };
    // Within one passage, the last start that loses nothing puts the words in the middle.
    else if (score === best.score && start < best.end) best.start = start;
  }
  return best.start;
}

/** Moves a cut back to the nearest space, or else off the middle of a character. */
function cutAt(text: string, place: number): number {
  if (place <= 0 || place >= text.length) return place <= 0 ? 0 : text.length;
  const space = text.lastIndexOf(' ', place);
  if (space >= place - LEAD) return space + 1;
  return text.slice(place, place + 2).isWellFormed() ? place : place - 1;
}

/** The passage of a bug's text, below its title, that shows the query best. `worth` is by term. */
export function excerptOf(whole: string, worth: Map<string, number>): string {
  const text = whole.split('\n').slice(1).join(' ').trimEnd();
  const places = placesOf(text, worth);
  const from = cutAt(text, bestStart(places, worth) - LEAD);
  const to = cutAt(text, from + LENGTH);
  let [excerpt, done] = ['', from];
  for (const { start, end } of places) {
    if (start < from || end > to || end <= done) continue;
    excerpt += text.slice(done, start) + MARK + text.slice(Math.max(start, done), end) + MARK;
    done = end;
  }
  const shown = (excerpt + text.slice(done, to)).replaceAll(MARK + MARK, '').trim();
  return `${from > 0 ? '…' : ''}${shown}${to < text.length ? '…' : ''}`;
}
