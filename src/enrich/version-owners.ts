import { productWords, wordsOf } from '../bug/product.ts';
import { memoised } from '../text/memo.ts';

/**
 * Whose version a name makes it. `part` is a word of the product's name that others share, such as
 * `SDK`; `kin` has the product's name among other words; `neighbour` is known to be something else.
 */
export type Owner = 'product' | 'part' | 'kin' | 'neighbour' | 'stranger' | 'nobody';

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Kinds of thing that go with a product and have versions of their own. */
const COMPANIONS = 'cli plugin module extension chart';

/** What people list beside a product. A product's own name outranks this. */
const NEIGHBOURS = wordSet(
  `kubernetes k8s kube kubelet kustomize etcd docker podman containerd crio helm ansible kernel linux rhel rhcos centos
  fedora ubuntu debian windows win macos osx os operating mac ios ipados iphone ipad ipod android api simulator emulator
  device devices phone smartphone desktop browser browsers xcode java jdk openjdk jre maven gradle go golang python ruby php perl rust
  node nodejs npm yarn pnpm gcc clang glibc openssl git chrome chromium firefox safari edge ie eclipse postgres postgresql
  mysql mariadb redis nginx tomcat database compiler runtime driver firmware studio ide dependency component upstream ${COMPANIONS}`,
);

/** Words that many products have in their names. */
const COMMON = wordSet(
  `sdk js core platform container framework lib library server client app ${COMPANIONS}`,
);

/** Words about a version that do not say whose it is. */
const FILLER = wordSet(
  `version versions ver v s build builds release releases number tag latest current stable official nightly master main
  ci ga dev new newest installed used affected exact server client cluster core mobile app application software package
  library product payload env environment info information details`,
);

/** Words that end a name: those of grammar, and those with which a version is asked for or given. */
const GRAMMAR = wordSet(
  `a an the this that these it its i m am we you your my our on in into to with w using against and or at for of from by as
  since under via is are was were be has have had do does did not also both even still only now just least including what which
  where when please use uses run running ran output result paste provide specify try tried test tested testing verify verified
  fix fixed merged released published shipped reproduce reproduced reproducible confirmed found seen see seeing affects occur occurs
  happen encounter encountered experience experiencing bug issue problem if applicable known`,
);

export const isNeighbour = (word: string): boolean => NEIGHBOURS.has(word);

/** Keeps `react-dom`, `@types/react` and `org.example.react` whole, as each is another thing than `react`. */
const termsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .match(
      /(?:\p{L}[\p{L}\d]{0,30}\.){1,9}[\p{L}-]+|@?\p{L}[\p{L}\d]*(?:[-_/]\p{L}[\p{L}\d]*)*/gu,
    ) ?? [];

const isFiller = (term: string): boolean => wordsOf(term).every((word) => FILLER.has(word));

/** Tells the names of one product from those of other things. */
export class Naming {
  /** Every word of its names. */
  readonly #words = new Set<string>();
  /** What names it alone, with nothing between the words. */
  readonly #names = new Set<string>();
  readonly #scopes: string[] = [];

  constructor(names: string[]) {
    for (const name of names) {
      const [, owner, repository] = /^([\w.-]+)\/([\w.-]+)$/.exec(name) ?? [];
      if (owner && repository) this.#addRepository(owner, repository);
      // In `Titanium SDK/CLI`, what follows the slash is a companion with versions of its own.
      else this.#addTitle(wordsOf(name.split('/')[0] ?? name));
    }
  }

  get isKnown(): boolean {
    return this.#words.size > 0;
  }

  /** `kettle-js` goes by `kettle` and `vuejs/core` by `vue`, but `react-router` never by `react`. */
  #addRepository(owner: string, repository: string): void {
    const isTelling = (word: string): boolean => !COMMON.has(word) && !NEIGHBOURS.has(word);
    const words = wordsOf(repository);
    const telling = words.some(isTelling) ? words.filter(isTelling) : wordsOf(owner);
    this.#scopes.push(`@${owner.toLowerCase()}/`);
    for (const word of [...words, ...telling]) this.#words.add(word);
    // `terraform-provider-aws` also goes by `AWS provider`.
    for (const name of [words, telling, words.slice(-2).toReversed()].map((parts) =>
      parts.join(''),
    ))
      if (name && !COMMON.has(name)) this.#names.add(name).add(name.replace(/(?<=...)js$/, ''));
  }

  /** A title goes by any of its words or its initials, and by the first letters of its first word. */
  #addTitle(words: string[]): void {
    const telling = [...productWords([words.join(' ')])].filter((word) => !COMMON.has(word));
    const short = words.length > 1 ? (words[0] ?? '').slice(0, 2) : '';
    if (short && !NEIGHBOURS.has(short) && !GRAMMAR.has(short)) telling.push(short);
    for (const word of [...words, ...telling]) this.#words.add(word);
    for (const name of [...telling, words.join('')]) this.#names.add(name);
  }

  /** Parts `TiSDK` and `mobilesdk`. */
  #split(term: string): string[] {
    const scope = this.#scopes.find((each) => term.startsWith(each)) ?? '';
    return wordsOf(term.slice(scope.length)).flatMap((word) => {
      for (const own of this.#words) {
        const start = word.slice(0, -own.length);
        if (word.endsWith(own) && (this.#words.has(start) || FILLER.has(start)))
          return [start, own];
      }
      return word;
    });
  }

  #isOwn = (word: string): boolean => this.#words.has(word) || this.#names.has(word);

  #namesProduct(words: string[]): boolean {
    return this.#names.has(words.join('')) || words.some((word) => this.#names.has(word));
  }

  #partsOf(terms: string[]): string[][] {
    return terms
      .map((term) => this.#split(term).filter((word) => this.#isOwn(word) || !FILLER.has(word)))
      .filter((words) => words.length > 0);
  }

  /** Whether a name ends near the word for what kind of thing the product is, such as `SDK`. */
  readonly hasKind = memoised((text): boolean => {
    const words = termsOf(text.slice(-40)).flatMap((term) => this.#split(term));
    return words.some((word) => COMMON.has(word) && this.#words.has(word));
  });

  /** The owner by the name with which a text ends: `on Apache Kettle build`. */
  readonly ownerAtEnd = memoised((text): Owner => {
    // What runs a version is named before the verb: `a Droid running 2.2.3`.
    const terms = termsOf(text.replace(/ running $/i, ''));
    const start = terms.findLastIndex((term) => GRAMMAR.has(term) && !this.#names.has(term));
    const name = this.#partsOf(terms.slice(start + 1).slice(-5));
    if (name.length === 0) return 'nobody';
    const qualifier = name.findLastIndex((words) => !words.every(this.#isOwn));
    const own = name.slice(qualifier + 1).flat();
    if (this.#namesProduct(own)) return 'product';
    const words = name.flat();
    if (words.some((word) => NEIGHBOURS.has(word) && !this.#isOwn(word)) && !this.#isPackage(name))
      return 'neighbour';
    if (qualifier < 0 && own.every((word) => COMMON.has(word)))
      return own.every(isFiller) ? 'nobody' : 'part';
    return own.length > 0 || this.#namesProduct(words) ? 'kin' : 'stranger';
  });

  /** `openshift-ansible` is built with the product, whatever else it is named after. */
  #isPackage(name: string[][]): boolean {
    const last = name.at(-1) ?? [];
    return last.length > 1 && this.#namesProduct(last);
  }

  /** The owner by all the words of a question: `What version of Kettle are you using?` */
  readonly ownerAskedFor = memoised((label): Owner => {
    const name = this.#partsOf(termsOf(label).filter((term) => !GRAMMAR.has(term)));
    if (name.flat().some((word) => NEIGHBOURS.has(word) && !this.#isOwn(word))) return 'neighbour';
    if (this.#namesProduct(name.filter((words) => words.every(this.#isOwn)).flat()))
      return 'product';
    const [, before = '', after] =
      /(.*?)\b(?:versions?|ver|release|v)\b(?:\S* (?:number )?of (?:the |your |our )?(\S+))?/i.exec(
        label,
      ) ?? [];
    return this.ownerAtEnd(after ?? before);
  });
}

export const namingOf = memoised((names) => new Naming(names.split('\n').filter(Boolean)));
