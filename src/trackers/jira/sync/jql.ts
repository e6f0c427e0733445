import { InputError } from '../../../problems/diagnostic.ts';

const QUOTED_OR_ESCAPED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\./gs;

/** A query without its `ORDER BY` and in brackets, so that conditions can be added to it. */
export function bracketed(jql: string): string {
  const bare = jql.replaceAll(QUOTED_OR_ESCAPED, (text) => '\0'.repeat(text.length));
  const end = /(?<![^\s)\0])order\s+by\b/i.exec(bare)?.index ?? jql.length;
  let depth = 0;
  for (const character of bare.slice(0, end)) {
    depth += Number(character === '(') - Number(character === ')');
    if (depth < 0) break;
  }
  if (depth !== 0 || /["']/.test(bare))
    throw new InputError({ message: 'the query has an unmatched bracket or quotation mark' });
  const condition = jql.slice(0, end).trim();
  if (condition) return `(${condition})`;
  throw new InputError({
    message: 'the query has no condition',
    hint: 'Say which issues to fetch, such as: project = LANTERN',
  });
}

export const amongIds = (ids: string[]): string => `id in (${ids.join()})`;

/** Jira calls such a query wrong once one of the issues is hidden or deleted. */
export const namesOnlyIssues = (condition: string): boolean =>
  /^\((?:key|issuekey|issue|id)\s*(?:=\s*[\w"'-]+|in\s*\([\w"',\s-]+\))\)$/i.test(condition);

const NAMING_CLAUSE = /\b(?:project|key|issuekey|issue)\s*(?:=\s*([\w"'-]+)|in\s*\(([^)]*)\))/gi;

/** The keys of the projects that a query asks for, by themselves or by their issues. */
export function projectsNamedIn(jql: string): string[] {
  return [...jql.matchAll(NAMING_CLAUSE)]
    .flatMap(([, one, several = '']) => one ?? several.split(','))
    .map((value) => value.replaceAll(/["']/g, '').trim().replace(/-\d+$/, '').toUpperCase());
}
