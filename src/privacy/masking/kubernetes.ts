import type { Finding } from './finding.ts';
import { isLiteral } from './values.ts';

const KIND = /\bkind\\?"?: ?\\?["']?(?<kind>\w+)/g;
const SECRET = /kind\W{1,6}Secret|get secrets? /;
const DATA = /\b(?:data|stringData)\\?"?: ?(?:\{(?<json>[^{}]*)|map\[(?<go>[^[\]]*)|[ \t]*\n)/g;
const ENTRY = /[\w.-]\\?"?: ?\\?["']?(?<value>[^\s"'\\,]+)/dg;

/** Markup may have taken the indentation, so the data ends at the next field of a Secret too. */
const NEXT_FIELD = /^\s*(?:(?:kind|metadata|type|apiVersion|immutable|stringData):|---|$)/;
const YAML_ENTRY = /^(?<lead>\s*(?:[\w.-]+:(?:\s+["']?|$))?)(?<value>.*?)["']?$/;

function findInYaml(text: string, from: number, indent: number): Finding[] {
  const findings: Finding[] = [];
  let isFlat: boolean | undefined;
  for (let start = from, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    const line = text.slice(start, end).trimEnd();
    const isInside = line.search(/\S/) > indent;
    isFlat ??= !isInside;
    const isFlatEntry = isFlat && !NEXT_FIELD.test(line) && /^\s*(?:[\w.-]+: )?\S+$/.test(line);
    if (!isInside && !isFlatEntry) break;
    const { lead = '', value = '' } = YAML_ENTRY.exec(line)?.groups ?? {};
    const position = start + lead.length;
    if (isLiteral(value))
      findings.push({ rule: 'password', start: position, end: position + value.length });
    if (/\b(?:data|stringData):$/.test(line)) break;
  }
  return findings;
}

/** Finds every value in the data of a Kubernetes Secret, whatever its name. */
export function findSecretData(text: string): Finding[] {
  if (!text.includes('ecret') || !SECRET.test(text)) return [];
  const kinds = [...text.matchAll(KIND)];
  let next = 0;
  return [...text.matchAll(DATA)].flatMap(({ 0: written, index, groups }) => {
    while ((kinds[next]?.index ?? Infinity) < index) next++;
    // People write `kind` before `data`. kubectl sorts them, so that `data` follows `apiVersion`.
    const lead = text.slice(Math.max(0, index - 80), index);
    const isSorted = /apiVersion\W+v1\W+$/.test(lead) && !/kind\W+\w+\W+apiVersion/.test(lead);
    const owner = isSorted ? kinds[next] : (kinds[next - 1] ?? kinds[next]);
    // An excerpt may have no kind but the command that printed it.
    if (owner && owner.groups?.kind !== 'Secret') return [];
    const end = index + written.length;
    const inline = groups?.json ?? groups?.go;
    if (inline === undefined)
      return findInYaml(text, end, lead.length - lead.lastIndexOf('\n') - 1);
    return [...inline.matchAll(ENTRY)].flatMap(({ groups: entry, indices }): Finding[] => {
      const [from = 0, to = 0] = indices?.groups?.value ?? [];
      const offset = end - inline.length;
      return isLiteral(entry?.value ?? '')
        ? [{ rule: 'password', start: offset + from, end: offset + to }]
        : [];
    });
  });
}
