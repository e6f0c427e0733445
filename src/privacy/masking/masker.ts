import { unescape } from 'node:querystring';
import type { Nodes, TableCell } from 'mdast';
import type { MaskingSettings } from '../../settings/masking.ts';
import { cleanText } from '../../markup/clean.ts';
import { type Block, text, textOf } from '../../markup/nodes.ts';
import { tidy } from '../../markup/tidy.ts';
import { forEachNode, transform } from '../../markup/transform.ts';
import { INLINE, splice } from '../splice.ts';
import { findPasswordArguments } from './commands.ts';
import { findCredentials } from './credentials.ts';
import { type Finding, findShapes, type MaskRule, type Shape } from './finding.ts';
import { findSecretData } from './kubernetes.ts';
import { findLabelledSecrets } from './labelled.ts';
import { findPrivateNetwork, hostsUnder } from './network.ts';
import { findEmails, findLogins } from './people.ts';
import { findProtocolPasswords } from './protocols.ts';
import { findSecretCells, findSecretsInTextTables } from './tables.ts';
import { findVendorTokens } from './vendor-tokens.ts';

export type MaskCounts = Partial<Record<MaskRule, number>>;

interface Particulars {
  /** The logins of the people in the record. */
  logins?: Set<string>;
  /** The record's own versions, which may be shaped like addresses. */
  versions?: string[];
}

/** Editors turn spaces and quotes into their typographic forms. Undoing that moves no character. */
const asTyped = (written: string): string =>
  written.replaceAll('\u00a0', ' ').replaceAll(/[“”]/g, '"').replaceAll(/[‘’]/g, "'");

/**
 * Masks the text of one record. Pseudonyms are numbered as they first appear, so they are
 * consistent within the record and say nothing about what they replace.
 */
export class Masker {
  readonly counts: MaskCounts = {};
  readonly #configured: Shape[];
  readonly #kept: Set<string>;
  readonly #logins: Set<string>;
  readonly #numbers = new Map<string, number>();

  constructor(
    { domains, patterns, keep }: MaskingSettings,
    { logins = new Set(), versions = [] }: Particulars = {},
  ) {
    this.#configured = [
      ...hostsUnder(domains),
      ...patterns.map((source): Shape => ({ rule: 'text', pattern: new RegExp(source, 'dg') })),
    ];
    this.#kept = new Set([...keep, ...versions].map((value) => value.toLowerCase()));
    this.#logins = logins;
  }

  /** What would be masked, in order. Findings that overlap are joined. */
  find(written: string): Finding[] {
    const value = asTyped(written);
    const all = findCredentials(value).concat(
      findVendorTokens(value),
      findLabelledSecrets(value),
      findPasswordArguments(value),
      findProtocolPasswords(value),
      findSecretData(value),
      findSecretsInTextTables(value),
      findEmails(value),
      findPrivateNetwork(value),
      findLogins(value, this.#logins),
      findShapes(value, this.#configured),
    );
    if (all.length === 0) return all;
    const isWanted = ({ start, end }: Finding): boolean =>
      !this.#kept.has(value.slice(start, end).toLowerCase()) &&
      !value.startsWith('[masked ', start);
    const joined: Finding[] = [];
    for (const finding of all
      .filter(isWanted)
      .toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      const last = joined.at(-1);
      if (last && finding.start < last.end) last.end = Math.max(last.end, finding.end);
      else joined.push(finding);
    }
    return joined;
  }

  #placeholder({ rule, identity }: Pick<Finding, 'rule' | 'identity'>): string {
    this.counts[rule] = (this.counts[rule] ?? 0) + 1;
    if (identity === undefined) return `[masked ${rule}]`;
    return `[masked ${rule} ${this.#numbers.getOrInsert(identity, this.#numbers.size + 1)}]`;
  }

  /** Masks the pieces of one text. */
  #maskPieces(pieces: string[]): string[] {
    const findings = this.find(pieces.join(''));
    if (findings.length === 0) return pieces;
    let end = 0;
    const placed = pieces.map((piece) => ({
      text: piece,
      offset: (end += piece.length) - piece.length,
    }));
    return splice(placed, findings, (finding) => this.#placeholder(finding));
  }

  text(value: string): string {
    return this.#maskPieces([cleanText(value)]).join('');
  }

  /** An address with something to mask would lead nowhere, so it is given up. */
  url(written: string | undefined): string | undefined {
    const value = written && cleanText(written);
    return value &&
      this.find(value).length === 0 &&
      (!value.includes('%') || this.find(unescape(value)).length === 0)
      ? value
      : undefined;
  }

  blocks(written: Block[]): Block[] {
    const secretCells = new Set<Nodes>();
    const blocks = transform(written, (node) => {
      if (node.type === 'table') for (const cell of findSecretCells(node)) secretCells.add(cell);
      return node.type === 'tableCell' && secretCells.has(node)
        ? this.#withoutPassword(node)
        : this.#withoutUnsafeLink(node);
    });
    const leaves: ((Nodes & { value: string }) | undefined)[] = [];
    forEachNode(blocks, (node) => {
      if (!INLINE.has(node.type)) leaves.push(undefined);
      if ('value' in node) leaves.push(node);
    });
    const pieces = leaves.map((leaf) => leaf?.value ?? '\n');
    const masked = this.#maskPieces(pieces);
    if (masked === pieces) return blocks;
    const values = new Map<Nodes | undefined, string>(
      leaves.map((leaf, index) => [leaf, masked[index] ?? '']),
    );
    const replaced = transform(blocks, (node) =>
      'value' in node && values.get(node) !== node.value
        ? [{ ...node, value: values.get(node) ?? '' }]
        : undefined,
    );
    // Masking can leave a node empty.
    return replaced.flatMap((block, index) =>
      block === written[index] ? block : tidy([block], { keepsLocalLinks: true }),
    );
  }

  #withoutPassword(cell: TableCell): Nodes[] | undefined {
    if (this.#kept.has(textOf(cell).trim().toLowerCase())) return undefined;
    return [{ ...cell, children: [text(this.#placeholder({ rule: 'password' }))] }];
  }

  #withoutUnsafeLink(node: Nodes): Nodes[] | undefined {
    if (node.type !== 'link' || this.url(node.url)) return undefined;
    const address = text(this.find(node.url).length > 0 ? node.url : unescape(node.url));
    return textOf(node) === node.url
      ? [address]
      : [...node.children, text(' ('), address, text(')')];
  }
}
