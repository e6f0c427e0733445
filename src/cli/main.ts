#!/usr/bin/env node
import module from 'node:module';
import v8 from 'node:v8';
import manifest from '../../package.json' with { type: 'json' };

const isOlderThan = (version: string): boolean =>
  process.versions.node.localeCompare(version, 'en', { numeric: true }) < 0;

const oldest = manifest.engines.node.replace('>=', '');
if (isOlderThan(oldest)) {
  console.error(
    `bugbook needs Node ${oldest} or later, not ${process.versions.node}: install Node 24 from https://nodejs.org.`,
  );
  process.exit(1);
}

// From Node 24 a quick compiler comes before the thorough one, which for all but the hottest code
// takes more time than it saves in a run this short.
if (!isOlderThan('24')) v8.setFlagsFromString('--invocation-count-for-turbofan=150000');
// By default V8 saves a little memory here, at the price of doing work twice.
v8.setFlagsFromString('--no-flush-bytecode --no-lazy-feedback-allocation');

// Saves a second of loading Astro and the rest. It only covers what is imported after it,
// and other threads only through the variable.
const { directory } = module.enableCompileCache();
if (directory) process.env.NODE_COMPILE_CACHE ??= directory;
await import('./program.ts');
