import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { z } from 'zod';
import { validate } from '../schema/parse.ts';
import { basePath, name } from '../schema/values.ts';
import { openSiteFolder } from '../settings/site-folder.ts';
import { rethrowForAstro } from './messages.ts';
import { mount } from './mount.ts';
import { renderAlone } from './render-alone.ts';
import { PART_NAMES } from './virtual-modules.ts';

export type { BugPage } from '../site/snapshot.ts';

const optionsSchema = z.strictObject({
  /** A site folder that has been imported into, relative to the project. By default, the project. */
  dir: name.default('.'),
  /** The path at which to mount the pages. Without one, they are the whole site. */
  prefix: basePath.default('/'),
  /** Your own components for parts of the pages: paths relative to the project, or packages. */
  components: z
    .strictObject(
      Object.fromEntries(PART_NAMES.map((part) => [part, name.optional()])) as Record<
        (typeof PART_NAMES)[number],
        z.ZodOptional<typeof name>
      >,
    )
    .default({}),
});

export type Options = z.input<typeof optionsSchema>;

function checkOptions(options: Options): z.output<typeof optionsSchema> {
  try {
    return validate(options, optionsSchema, 'bugbook()');
  } catch (error) {
    return rethrowForAstro(error);
  }
}

/** Mounts a bugbook site in an Astro project. */
export default function bugbook(options: Options = {}): AstroIntegration {
  const { dir, prefix, components } = checkOptions(options);
  return mount({
    prefix,
    components,
    render: renderAlone,
    open(host) {
      // Alone at the root, the site folder's settings fill in what the project leaves unsaid.
      const base = path.posix.join('/', host.base, prefix);
      return openSiteFolder(path.resolve(fileURLToPath(host.root), dir), {
        site: host.site && new URL(base, host.site).href,
        base: base === '/' ? undefined : base,
      });
    },
  });
}
