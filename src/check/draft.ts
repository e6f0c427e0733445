// Checks what a draft of release notes claims against what the site knows.
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { needsNoNote } from '../catalog/note-text.ts';
import { historyIn, type Product } from '../catalog/products.ts';
import { findReleaseInHand, type ReleaseInHand } from '../catalog/unshipped.ts';
import { comparableEntries } from '../catalog/upgrade.ts';
import type { DraftClaim, NotesDraft, DraftRelease } from '../notes/read-draft.ts';
import type { FileDiagnostic } from '../problems/diagnostic.ts';
import { commonest } from '../text/commonest.ts';
import { verdictOf } from '../versions/verdict.ts';

interface CheckedRelease {
  product: Product;
  /** Absent under a heading such as `Unreleased`. */
  version?: string;
  release?: ReleaseInHand;
}

function checkClaim(
  { entry, kind }: DraftClaim,
  checked: CheckedRelease,
): FileDiagnostic | undefined {
  const [{ label, bug }, { product, version, release }] = [entry, checked];
  const verdict = version && verdictOf(historyIn(entry, product), version, product.timeline);
  const { answer = 'unknown', reasons = [] } = verdict || {};
  const hint = reasons.map(({ text }) => text).join(' ') || undefined;
  const isItsFix = release?.fixes.includes(entry) ?? false;
  if (kind === 'known') {
    const message = `${label} is listed as a known issue, but`;
    if (isItsFix) return { severity: 'error', message: `${message} ${version} fixes it` };
    if (answer === 'fixed')
      return { severity: 'error', message: `${message} ${version} has its fix`, hint };
    return answer === 'unknown' && bug.state === 'fixed'
      ? { severity: 'warning', message: `${message} it is closed as fixed` }
      : undefined;
  }
  const message = `${label} is listed as ${kind === 'fixed' ? 'fixed' : 'done'}, but`;
  if (bug.state === 'open') return { severity: 'error', message: `${message} it is still open` };
  if (bug.state === 'closed')
    return { severity: 'error', message: `${message} it was closed without a fix` };
  // Until a release ships, nothing can show that it has a fix, so only a plan for a later one counts.
  const { planned } = historyIn(entry, product);
  if (!version || isItsFix || answer === 'fixed') return undefined;
  if (planned && product.timeline.compare(planned, version) > 0)
    return { severity: 'warning', message: `${message} its fix is meant for ${planned}` };
  return answer === 'affected' && product.timeline.release(version)
    ? { severity: 'warning', message: `${message} ${version} is not known to have its fix`, hint }
    : undefined;
}

/** A fix is not left out if the draft names it anywhere, under any of its ids. */
function findLeftOut({ product, release }: CheckedRelease, named: Set<string>): Entry[] {
  const fixes = new Set(release?.fixes);
  return comparableEntries(product)
    .filter(({ entry, isFeature }) => fixes.has(entry) && !isFeature && !needsNoNote(entry.bug))
    .filter(({ entry }) => entry.record.tracker !== 'note')
    .filter(({ id, sameAs = [] }) => !named.has(id) && !sameAs.some((each) => named.has(each.id)))
    .map(({ entry }) => entry);
}

/** The line of versions that a release is of: one of its bugs' that has such a release, or their product. */
function chooseProduct(
  { claims, version }: DraftRelease,
  { productsByName, products }: Catalog,
): Product | undefined {
  const lines = claims.flatMap(({ entry }) =>
    [...entry.histories.keys()].flatMap((name) => productsByName.get(name) ?? []),
  );
  const having = lines.filter(({ timeline }) => version && timeline.release(version));
  return commonest(having) ?? commonest(lines) ?? (products.length === 1 ? products[0] : undefined);
}

export function* checkDraft(draft: NotesDraft, catalog: Catalog): Generator<FileDiagnostic> {
  for (const part of draft.releases) {
    const [product, { version, claims, listsFixes }] = [chooseProduct(part, catalog), part];
    if (!product) continue;
    const release = version ? findReleaseInHand(product, version) : undefined;
    const checked = { product, version, release };
    for (const claim of claims) {
      const finding = checkClaim(claim, checked);
      if (finding) yield { ...finding, place: claim.line ? `line ${claim.line}` : undefined };
    }
    if (!listsFixes) continue;
    if (!release)
      yield {
        severity: 'notice',
        message: version
          ? `nothing is known to be in ${product.name} ${version}, so fixes left out were not looked for`
          : 'no heading names the version, so fixes left out were not looked for',
      };
    for (const { label, bug } of findLeftOut(checked, draft.named))
      yield {
        severity: 'warning',
        message: `${version} fixes ${label}, which is left out: ${bug.title}`,
      };
  }
}
