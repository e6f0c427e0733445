import { distinct } from '../text/distinct.ts';
import { isPrerelease, parseVersion, refines, streamOf } from '../versions/version.ts';

/** What tells the product's versions from the others in a text. */
export interface ProductClues {
  /** The words by which prose names it. Empty when the record names no product. */
  words: Set<string>;
  /** Versions already known to be its own. */
  anchors: string[];
}

/** Things whose versions people list beside their product's. A product's own name outranks this. */
const NEIGHBOURS = new Set(
  `kubernetes k8s kube kubelet kustomize etcd docker podman containerd cri-o crio helm ansible kernel linux rhel rhcos centos
  fedora ubuntu debian windows win macos osx os x mac ios ipados iphone ipad ipod android api simulator emulator device xcode
  java jdk openjdk jre maven gradle go golang python ruby php perl node nodejs js npm yarn gcc clang glibc openssl git chrome
  chromium firefox safari edge ie eclipse studio postgres postgresql mysql mariadb redis nginx tomcat`.split(
    /\s+/,
  ),
);

const LABEL_NOISE = new Set([
  'version',
  'versions',
  'ver',
  'v',
  'build',
  'builds',
  'release',
  'number',
  'is',
  'was',
  'the',
  'latest',
  'server',
  'client',
  'cluster',
]);
const CONNECTIVES = new Set([
  'on',
  'in',
  'with',
  'using',
  'against',
  'and',
  'or',
  'at',
  'for',
  'of',
  'verified',
  'tested',
  'test',
  'fixed',
  'payload',
  'nightly',
]);

const VERSION_IN_TEXT =
  /(?<![\w./@~-])(?:(?<packageName>[a-z][\w+]{0,40}(?:-[a-z][\w+]{0,40}){0,6})-)?v?\.?(?<numbers>\d{1,4}(?:\.\d{1,14}){0,7})(?<suffix>(?:[-._]?[a-z\d]{1,20}){0,8}?)(?=$|[^\w.-]|[.-]+(?:$|\W))/gi;

interface Candidate {
  version: string;
  /** The words that name what it is a version of, nearest last. Empty for a bare version. */
  subject: string[];
  isPackage: boolean;
}

function* candidatesIn(text: string): Generator<Candidate> {
  for (const { 0: written, index, groups = {} } of text.matchAll(VERSION_IN_TEXT)) {
    const { packageName, numbers = '', suffix = '' } = groups;
    const lead =
      text
        .slice(Math.max(0, index - 50), index)
        .split(/\n|[,;](?! *(?:builds?|version)\b)|\. /i)
        .at(-1) ?? '';
    const next = /^[ )]*([a-z]+)/i
      .exec(text.slice(index + written.length, index + written.length + 20))?.[1]
      ?.toLowerCase();
    // `Nexus 4 (4.4.2)` and `>= 2.1` are about something else, or about no one version.
    if (
      /\d\W*\($|[<>]=? ?$/.test(lead) ||
      /^(simulator|emulator|device|[kmg]b|seconds?)$/.test(next ?? '')
    )
      continue;

    const isPackage = Boolean(packageName) || /\.(el|fc)\d/.test(suffix);
    const words =
      (packageName ?? lead)
        .toLowerCase()
        .match(/[a-z][a-z\d]*/g)
        ?.filter((word) => !LABEL_NOISE.has(word)) ?? [];
    const subject = !packageName && CONNECTIVES.has(words.at(-1) ?? 'on') ? [] : words;
    // A package's own release number, `-1.el7`, is not part of the product's version.
    const keepsSuffix =
      !isPackage || (isPrerelease(numbers + suffix) && !/\.(el|fc)\d/.test(suffix));
    const version = keepsSuffix ? numbers + suffix : numbers;
    const isAddress = /^(?:10|127|172|192)(?:\.\d{1,3}){3}$/.test(written);
    if (parseVersion(version) && !isAddress && (numbers.includes('.') || !suffix))
      yield { version, subject, isPackage };
  }
}

const majorOf = (version: string): number => parseVersion(version)?.numbers[0] ?? Number.NaN;

function isNamed(
  { version, subject, isPackage }: Candidate,
  { words, anchors }: ProductClues,
): boolean {
  const isOwnWord = (word = ''): boolean =>
    words.has(word) ||
    [...words].some(
      (own) =>
        (own.length > 4 && word.startsWith(own)) ||
        (word.length === own.length + 2 && own.length > 2 && word.endsWith(own)),
    );
  const isNear = (distance: number): boolean =>
    anchors.length === 0 ||
    anchors.some((anchor) => Math.abs(majorOf(anchor) - majorOf(version)) <= distance);
  if (!version.includes('.') && !anchors.some((anchor) => !anchor.includes('.'))) return false;
  if (isPackage) return subject.some(isOwnWord) && isNear(0);
  const qualifier = subject.at(-2) ?? '';
  return (
    isOwnWord(subject.at(-1)) && (words.has(qualifier) || !NEIGHBOURS.has(qualifier)) && isNear(3)
  );
}

/** For a version that does not name the product: whether its number and subject leave it likely. */
function isLikely({ version, subject }: Candidate, anchors: string[]): boolean {
  if (anchors.some((anchor) => streamOf(anchor) === streamOf(version))) return true;
  const isDetailed = version.split('.').length > 2;
  return (
    subject.length === 0 &&
    isDetailed &&
    anchors.some((anchor) => anchor.includes('.') && majorOf(anchor) === majorOf(version))
  );
}

/** The product's versions in a stretch of text that is known to be about versions. */
export function productVersionsIn(text: string, product: ProductClues): string[] {
  const candidates = [...candidatesIn(text)];
  let chosen = candidates.filter((candidate) => isNamed(candidate, product));
  if (chosen.length === 0) {
    const possible = candidates.filter(
      ({ version, subject }) =>
        version.includes('.') && !subject.slice(-2).some((word) => NEIGHBOURS.has(word)),
    );
    // With nothing else to go by, a report lists its own product first.
    const first = possible
      .slice(0, 1)
      .filter(({ subject }) => product.words.size === 0 || subject.length === 0);
    const anchors =
      product.anchors.length > 0 ? product.anchors : first.map(({ version }) => version);
    chosen = possible.filter((candidate) => isLikely(candidate, anchors));
  }
  const versions = chosen.map(({ version }) => version);
  return distinct(versions).filter((version) => !versions.some((other) => refines(other, version)));
}
