import { z } from 'zod';
import { anyCaseId, editableFacts } from '../bug/schema.ts';

/** The facts that may have been misread from a thread. An article removes one by setting it to `false`. */
export const REMOVABLE = ['error', 'workaround', 'cause', 'changes'] as const;

const orFalse = <Value>(fact: z.ZodType<Value>, kind: string): z.ZodType<Value | false> =>
  z.union([z.literal(false), fact], `must be ${kind}, or \`false\` to remove it`);

const { error, workaround, cause, changes } = editableFacts.shape;

export const articleSchema = editableFacts
  .extend({
    corrects: anyCaseId.optional(),
    id: anyCaseId.optional(),
    hidden: z.boolean().optional(),
    featured: z.boolean().optional(),
    error: orFalse(error, 'text').optional(),
    workaround: orFalse(workaround, 'text').optional(),
    cause: orFalse(cause, 'text').optional(),
    changes: orFalse(changes, 'web addresses').optional(),
  })
  .superRefine((article, context) => {
    const require = (key: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [key], message });
    if (article.corrects) return;
    if (!article.id)
      require('id', 'is missing: an article needs `corrects: ID` or an `id` of its own');
    else if (!article.title) require('title', 'is missing: a page of its own needs one');
  });

export type ArticleHeader = z.infer<typeof articleSchema>;
