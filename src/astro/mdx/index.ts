// The components that generated pages use. They need no integration, so any MDX setup can render those.
export { default as Attachments } from './Attachments.astro';
export { default as Comment } from './Comment.astro';
export { default as Fold } from './Fold.astro';
