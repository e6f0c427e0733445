import path from 'node:path';
import type { Plugin } from 'vite';

/** The components that a project may replace. Each has a file in `parts/`. */
export const PART_NAMES = [
  'Header',
  'Footer',
  'Title',
  'Facts',
  'Symptom',
  'Versions',
  'Workaround',
  'Cause',
  'Fix',
  'ReleaseNote',
  'Report',
  'Related',
  'Discussion',
] as const;

export type PartOverrides = Partial<Record<(typeof PART_NAMES)[number], string>>;

/** How the pages are placed in the project. */
export interface Placement {
  /** They are the whole site, and not a section of another. */
  isWholeSite: boolean;
  /** They carry bugbook's Content-Security-Policy. */
  hasPolicy: boolean;
}

export const SNAPSHOT_MODULE = 'virtual:bugbook/snapshot';

/** Vite's mark for a module that has no file. */
export const VIRTUAL = '\0';

interface ModuleSources {
  root: string;
  partsFolder: string;
  components: PartOverrides;
  placement: Placement;
  snapshotFile: () => Promise<string>;
}

export function virtualModules({
  root,
  partsFolder,
  components,
  placement,
  snapshotFile,
}: ModuleSources): Plugin {
  const locate = (part: keyof PartOverrides): string => {
    const own = components[part] ?? path.join(partsFolder, `${part}.astro`);
    return own.startsWith('.') ? path.resolve(root, own) : own;
  };
  const modules: Record<string, () => Promise<string> | string> = {
    'virtual:bugbook/parts': () =>
      PART_NAMES.map(
        (part) => `export { default as ${part} } from ${JSON.stringify(locate(part))};`,
      ).join('\n'),
    // The revision keeps Astro's incremental build from reusing a page that shows a withheld bug.
    [SNAPSHOT_MODULE]: async () =>
      Object.entries({ file: await snapshotFile(), placement, revision: crypto.randomUUID() })
        .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
        .join('\n'),
  };
  return {
    name: 'bugbook:virtual-modules',
    resolveId: { filter: { id: /^virtual:bugbook\// }, handler: (id) => VIRTUAL + id },
    load: { filter: { id: /^\0virtual:bugbook\// }, handler: (id) => modules[id.slice(1)]?.() },
  };
}
