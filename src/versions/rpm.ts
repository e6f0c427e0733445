/** A package build: `name-epoch:version-release`. People leave out any part but the version. */
export interface Build {
  name?: string;
  epoch?: number;
  version: string;
  release?: string;
}

const ARCH =
  '(?:noarch|(?:no)?src|x86_64(?:_v\\d)?|i[3-6]86|aarch64|armv\\d\\w*|ppc(?:64(?:le)?)?|s390x?|riscv64)';
const NAME = '[\\w+][\\w.+-]*';
const PART = '[\\w.+~^]+';

const FILE_ENDING = new RegExp(`(?:\\.${ARCH})?(?:\\.rpm)?$`);
/** `dnf list` prints `name.arch version-release`, and a transaction `name arch version-release`. */
const COLUMNS = new RegExp(`^(${NAME}?)(?:(?:\\.|\\s+)${ARCH})?\\s+((?:\\d+:)?\\d\\S*)`);
const NAMELESS = new RegExp(`^(?:(\\d+):)?(\\d[\\w.+~^]*)-(${PART})$`);
/** yum puts the epoch before the name, and rpm before the version. */
const WHOLE = new RegExp(`^(?:(\\d+):)?(${NAME})-(?:(\\d+):)?(${PART})-(${PART})$`);
const WITHOUT_RELEASE = new RegExp(`^(${NAME})-(?:(\\d+):)?(\\d+\\.${PART}|\\d+)$`);
/** `git describe` prints `v1.2.0-3-g1a2b3c4`. */
const GIT_DESCRIPTION = /-\d+-g[\da-f]{7,}(?:-dirty)?$/;

/** No real build is longer, and the limit keeps the patterns above quick on any input. */
const LONGEST = 300;

function makeBuild(name?: string, epoch?: string, version = '', release?: string): Build {
  return {
    ...(name && { name }),
    ...(epoch && { epoch: Number(epoch) }),
    version,
    ...(release && { release }),
  };
}

function parseWord(word: string): Build | undefined {
  const label = word.replace(/^.*\//, '').replace(FILE_ENDING, '');
  if (GIT_DESCRIPTION.test(label)) return undefined;
  const whole = WHOLE.exec(label);
  if (whole) {
    const [, leadingEpoch, name, epoch, version = '', release = ''] = whole;
    // In `python3-devel-3.5.3`, `devel` is part of the name.
    const isVersion = /^\d[\d.]*$|^\d+[.~^+_]/.test(version) || distributionTag({ release });
    if (isVersion || (/^\d\w*$/.test(version) && /^\d+$/.test(release)))
      return makeBuild(name, epoch ?? leadingEpoch, version, release);
  }
  const nameless = NAMELESS.exec(label);
  if (nameless && /^\d/.test(nameless[3] ?? '')) return makeBuild(undefined, ...nameless.slice(1));
  const short = WITHOUT_RELEASE.exec(label);
  return short ? makeBuild(...short.slice(1)) : undefined;
}

/** Reads a line of `rpm -q` or `dnf list`, or a package's file name. A bare `1.2.3` is no build. */
export function parseBuild(typed: string): Build | undefined {
  const line = typed.trim().slice(0, LONGEST);
  const [, name, label = ''] = COLUMNS.exec(line) ?? [];
  // A first column that is a whole build is followed by something else, such as a date.
  const first = parseWord(/^\S*/.exec(line)?.[0] ?? '');
  if (!name || (first?.release && distributionTag(first))) return first;
  const second = parseWord(`x-${label}`);
  return second ? { ...second, name } : first;
}

export function formatBuild({ name, epoch, version, release }: Build): string {
  return [name, epoch === undefined ? version : `${epoch}:${version}`, release]
    .filter(Boolean)
    .join('-');
}

/** A layered product adds letters to RHEL's tag, as in `el7ost`. After `fc`, they would be a commit's id. */
const DISTRIBUTION_TAG = /(?:^|\.)(?:module[+_])?(?:fc?(\d\d?)(?![a-z\d])|el(\d\d?)(?!\d))/;

/** The release of a distribution that a build was made for, as its tag names it: `fc26`, `el7`. */
export function distributionTag({ release = '' }: Pick<Build, 'release'>): string | undefined {
  const [, fedora, enterprise] = DISTRIBUTION_TAG.exec(release) ?? [];
  return fedora ? `fc${fedora}` : enterprise && `el${enterprise}`;
}

/** The build as its spec file numbers it, which is the same for every release of the distribution. */
export function withoutTag(build: Build): Build {
  return {
    ...build,
    release: build.release?.replace(/\.(?:fc|el)\d\d?(?:_\d+|[a-z]+)?(?=\.|$)/, ''),
  };
}

const SEGMENT = /\d+|[a-zA-Z]+|[~^]/g;

/** A tilde sorts before the end of the text, and a caret after it but before anything else. */
function rank(segment: string | undefined): number {
  if (segment === undefined) return 1;
  if (segment === '~') return 0;
  if (segment === '^') return 2;
  return /\d/.test(segment) ? 4 : 3;
}

function compareSegments(a: string | undefined, b: string | undefined): number {
  if (a === undefined || b === undefined || rank(a) !== rank(b)) return rank(a) - rank(b);
  const [left, right] = /\d/.test(a) ? [BigInt(a), BigInt(b)] : [a, b];
  return left < right ? -1 : Number(left > right);
}

/** RPM's order for two versions, or for two releases. */
export function compareLabels(a: string, b: string): number {
  const [left, right] = [a.match(SEGMENT) ?? [], b.match(SEGMENT) ?? []];
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const order = compareSegments(left[index], right[index]);
    if (order !== 0) return Math.sign(order);
  }
  return 0;
}

/**
 * Orders two builds of one package. `rpm -q` and update notices leave the epoch out, so an epoch
 * or a release counts only when both builds state it.
 */
export function compareBuilds(a: Build, b: Build): number {
  return (
    (a.epoch !== undefined && b.epoch !== undefined && Math.sign(a.epoch - b.epoch)) ||
    compareLabels(a.version, b.version) ||
    (a.release && b.release ? compareLabels(a.release, b.release) : 0)
  );
}
