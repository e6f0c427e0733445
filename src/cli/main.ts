#!/usr/bin/env node
import module from 'node:module';
import manifest from '../../package.json' with { type: 'json' };

const oldest = manifest.engines.node.replace('>=', '');
if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
  console.error(
    `bugbook needs Node ${oldest} or later, not ${process.versions.node}: install Node 24 from https://nodejs.org.`,
  );
  process.exit(1);
}

// Saves a second of loading Astro and the rest. It only covers what is imported after it.
module.enableCompileCache();
await import('./program.ts');
