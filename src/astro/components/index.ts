// For a project's own pages.
export { default as BugLink } from './BugLink.astro';
export { default as KnownIssues } from './KnownIssues.astro';
