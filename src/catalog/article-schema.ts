import type { z } from 'zod';
import { anyCaseId, editableFacts } from '../bug/schema.ts';

export const articleSchema = editableFacts
  .extend({ corrects: anyCaseId.optional(), id: anyCaseId.optional() })
  .superRefine((article, context) => {
    const require = (key: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [key], message });
    if (article.corrects) return;
    if (!article.id)
      require('id', 'is missing: an article needs `corrects: ID` or an `id` of its own');
    else if (!article.title) require('title', 'is missing: a page of its own needs one');
  });

export type ArticleHeader = z.infer<typeof articleSchema>;
