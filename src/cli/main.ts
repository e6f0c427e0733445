#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' };

const oldest = manifest.engines.node.replace('>=', '');
if (Number.parseInt(process.versions.node) < Number(oldest)) {
  console.error(
    `bugbook needs Node ${oldest} or later, not ${process.versions.node}: install it from https://nodejs.org.`,
  );
  process.exit(1);
}

await import('../run/tune-engine.ts');
await import('./program.ts');
