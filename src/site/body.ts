import type { Directory } from '../catalog/directory.ts';
import { bugAt, isBugLink } from '../catalog/links.ts';
import { linkMentions } from '../enrich/mentions.ts';
import { addressOf, linkTo, type Self } from '../enrich/naming.ts';
import { type Section, sectionsOf } from '../enrich/sections.ts';
import { isComponent } from '../markup/components.ts';
import type { Block } from '../markup/nodes.ts';
import type { Body, Post } from '../bug/draft.ts';
import type { Link } from '../bug/link.ts';
import { slugOf } from '../text/slug.ts';
import { htmlOf, type LinkResolver } from '../markup/html/write.ts';
import { resolverFor } from '../catalog/link-resolver.ts';

/** The text of a bug's page as HTML, ready for the layout to place. */
export interface RenderedBody {
  workaround: string;
  releaseNote: string;
  article: string;
  sections: { title?: string; anchor: string; html: string }[];
  attachments: string;
  comments: (Omit<Post, 'blocks'> & { html: string })[];
  /** Mentions that only the whole site can recognise, such as keys of its other projects. */
  mentions: Link[];
  /** Its links to bugs, with the page that each led to. The HTML holds while they lead there. */
  bugLinks: { url: string; id?: string }[];
}

export interface BodySources extends Self {
  body: Body;
  article: Block[];
  workaround: Block[];
  releaseNote: Block[];
  /** The workaround shown on top is the description's own section, which then is not repeated. */
  isWorkaroundLifted: boolean;
}

/** A clone's copied comments end its description, so they can be in that section, and they stay. */
function withoutWorkaround(sections: Section[]): Section[] {
  const lifted = sections.find(({ kind }) => kind === 'workaround');
  const others = sections.filter((section) => section !== lifted);
  const folds = lifted?.blocks.filter((block) => isComponent(block, 'Fold')) ?? [];
  if (folds.length === 0) return others;
  const last: Section = others.pop() ?? { kind: 'problem', blocks: [] };
  return [...others, { ...last, blocks: [...last.blocks, ...folds] }];
}

export function renderBody(sources: BodySources, directory: Directory, base: string): RenderedBody {
  const { body, reference } = sources;
  const resolveHere = resolverFor(sources, directory, base);
  const bugLinks: RenderedBody['bugLinks'] = [];
  const resolve: LinkResolver = (url) => {
    if (isBugLink(url)) bugLinks.push({ url, id: bugAt(url, sources, directory) });
    return resolveHere(url);
  };
  const mentions: Link[] = [];
  const render = (blocks: Block[]): string => {
    const linked = linkMentions(
      blocks,
      { own: reference, projects: directory.projects },
      (target) => {
        const mention = linkTo(sources, 'mentions', target);
        if (mention.id === sources.id) return undefined;
        mentions.push(mention);
        return addressOf(sources, target);
      },
    );
    return htmlOf(linked, resolve);
  };

  const written = sectionsOf(body.report);
  const sections = sources.isWorkaroundLifted ? withoutWorkaround(written) : written;
  return {
    workaround: render(sources.workaround),
    releaseNote: render(sources.releaseNote),
    article: render(sources.article),
    sections: sections.map(({ title, blocks }, index, all) => {
      const isRepeat = all.findIndex((other) => other.title === title) < index;
      return {
        title,
        anchor: `about-${slugOf(title ?? 'report')}${isRepeat ? `-${index}` : ''}`,
        html: render(blocks),
      };
    }),
    attachments: htmlOf(body.attachments, resolve),
    comments: body.discussion.posts.map(({ blocks, ...post }) => ({
      ...post,
      html: render(blocks),
    })),
    mentions,
    bugLinks,
  };
}
