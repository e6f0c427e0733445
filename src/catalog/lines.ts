// One project can number several things: `Alloy 1.9.0` and `Release 5.4.0`. Each is a line of
// versions, which is compared only with itself. The main line is the product's own, and each other
// line is kept as a product of its own, named after both.
import type { Bug } from '../bug/bug.ts';
import { productWords, wordsOf } from '../bug/product.ts';
import { compareVersions, splitTyped } from '../versions/version.ts';

/** A version of one line, and the name of the product that stands for that line. */
export interface Placed {
  line: string;
  version: string;
}

interface Usage {
  /** As the tracker first spells it. Empty for plain numbers. */
  name: string;
  count: number;
  /** The releases that it is known to have, with their dates. */
  releases: Map<string, string | undefined>;
}

const keyOf = (name: string): string => wordsOf(name).join(' ');

const UNNAMED = /^(?:release|version|ver|rel)$/i;

/** Beside a main line with a name, plain numbers are those of the release that bundles the product. */
const lineName = (product: string, name = ''): string => `${product} (${name || 'Release'})`;

export const isBundle = (line: string): boolean => /\brelease\)$/i.test(line);

function split(label: string): { name: string; version: string } {
  const { name = '', version = label } = splitTyped(label) ?? {};
  return { name: name.replace(UNNAMED, ''), version };
}

function usagesIn(bugs: Bug[]): Map<string, Usage> {
  const usages = new Map<string, Usage>();
  const use = (label: string): [Usage, string] => {
    const { name, version } = split(label);
    const usage = usages.get(keyOf(name)) ?? { name, count: 0, releases: new Map() };
    usages.set(keyOf(name), usage);
    usage.count++;
    return [usage, version];
  };
  for (const { foundIn = [], fixedIn = [], releaseDates = [], evidence = [] } of bugs) {
    const isStated = (label: string): boolean => !evidence.some(({ value }) => value === label);
    foundIn.filter(isStated).forEach(use);
    for (const { version: label, date } of [
      ...fixedIn.filter(isStated).map((version) => ({ version, date: undefined })),
      ...releaseDates,
    ]) {
      const [{ releases }, version] = use(label);
      releases.set(version, date ?? releases.get(version));
    }
  }
  return usages;
}

/** Whether one spelling took over from the other: all its releases are higher, and none is older. */
function succeeds(later: Usage, earlier: Usage): boolean {
  return [...later.releases].every(([version, date]) =>
    [...earlier.releases].every(
      ([other, otherDate]) =>
        compareVersions(version, other) > 0 && !(date && otherDate && date < otherDate),
    ),
  );
}

/** The lines of versions of one product. */
export class Lines {
  readonly #product: string;
  readonly #words: Set<string>;
  /** The product that stands for each line, by the words of its name. */
  readonly #names = new Map<string, string>();

  constructor(product: string, otherNames: string[], bugs: Bug[]) {
    this.#product = product;
    this.#words = productWords([product, ...otherNames]);
    const usages = [...usagesIn(bugs).values()];
    const [main, ...rivals] = usages
      .filter(({ name }) => this.isOwnName(name))
      .toSorted(
        (a, b) =>
          b.releases.size - a.releases.size || b.count - a.count || a.name.length - b.name.length,
      );
    const areFixedTogether = (a: Usage, b: Usage): boolean =>
      bugs.some(({ fixedIn = [] }) =>
        [a, b].every((usage) =>
          fixedIn.some((label) => keyOf(split(label).name) === keyOf(usage.name)),
        ),
      );
    const renamed = rivals.filter(
      (rival) =>
        main &&
        (succeeds(rival, main) || succeeds(main, rival)) &&
        !(rival.releases.size > 0 && areFixedTogether(rival, main)),
    );
    for (const usage of usages) {
      const isMain = usage === main || renamed.includes(usage);
      this.#names.set(keyOf(usage.name), isMain ? product : lineName(product, usage.name));
    }
  }

  /** Whether a name says no more than the product's own. */
  isOwnName(name: string): boolean {
    return wordsOf(name).every((word) => this.#words.has(word) || UNNAMED.test(word));
  }

  /** The product that stands for the line with this name. */
  named(name: string): string {
    return (
      this.#names.get(keyOf(name)) ??
      (this.isOwnName(name) ? this.#product : lineName(this.#product, name))
    );
  }

  /** Places a version as one of the tracker's fields spells it. */
  place(label: string): Placed {
    const { name, version } = split(label);
    return { line: this.named(name), version };
  }
}
