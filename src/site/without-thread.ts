import type { Body } from '../bug/draft.ts';
import { unfolded } from '../markup/components.ts';

/** What `discussion: false` leaves. A clone's report ends in a fold of its parent's comments, which goes too. */
export function withoutThread({ report, attachments }: Body): Body {
  return { report: unfolded(report), attachments, discussion: { posts: [], isWhole: true } };
}
