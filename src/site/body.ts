import type { Directory } from '../catalog/directory.ts';
import { bugAt, isBugLink } from '../catalog/links.ts';
import { linkMentions } from '../enrich/mentions.ts';
import { addressOf, linkTo, type Self } from '../enrich/naming.ts';
import { type Section, sectionsOf } from '../enrich/sections.ts';
import { isComponent, unfolded } from '../markup/components.ts';
import { type Block, textOf } from '../markup/nodes.ts';
import type { Body, Post } from '../bug/draft.ts';
import type { Link } from '../bug/link.ts';
import { slugOf } from '../text/slug.ts';
import { htmlOf, type LinkResolver } from '../markup/html/write.ts';
import { linkReplies } from './reply-links.ts';
import { resolverFor } from '../catalog/link-resolver.ts';

/** The text of a bug's page as HTML, ready for the layout to place. */
export interface RenderedBody {
  workaround: string;
  cause: string;
  releaseNote: string;
  article: string;
  sections: { title?: string; anchor: string; html: string }[];
  attachments: string;
  comments: (Omit<Post, 'blocks'> & { html: string })[];
  /** The numbers of the comments that the settings leave out, since facts still cite them. */
  omittedComments: number[];
  /** Mentions that only the whole site can recognise, such as keys of its other projects. */
  mentions: Link[];
  /** Its links to bugs, with the page that each led to. The HTML holds while they lead there. */
  bugLinks: { url: string; id?: string }[];
}

export interface BodySources extends Self {
  body: Body;
  article: Block[];
  workaround: Block[];
  cause: Block[];
  releaseNote: Block[];
  omittedComments: number[];
}

const squeeze = (blocks: Block[]): string => textOf(blocks).replaceAll(/\s+/g, '');

/** Leaves out the description's workaround section if the page quotes all of it on top. */
function withoutWorkaround(sections: Section[], workaround: Block[]): Section[] {
  const lifted = sections.find(
    ({ kind, blocks }) =>
      kind === 'workaround' && squeeze(unfolded(blocks)) === squeeze(workaround),
  );
  const others = sections.filter((section) => section !== lifted);
  // A clone's copied comments end its description, so they can be in that section, and they stay.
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
  const numbers = new Set([0, ...body.discussion.posts.map(({ number }) => number)]);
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
    return htmlOf(linkReplies(linked, numbers), resolve);
  };

  const sections = withoutWorkaround(sectionsOf(body.report), sources.workaround);
  return {
    workaround: render(sources.workaround),
    cause: render(sources.cause),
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
    omittedComments: sources.omittedComments,
    mentions,
    bugLinks,
  };
}
