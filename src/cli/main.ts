#!/usr/bin/env node
import module from 'node:module';
import v8 from 'node:v8';
import manifest from '../../package.json' with { type: 'json' };

const oldest = manifest.engines.node.replace('>=', '');
if (Number.parseInt(process.versions.node) < Number(oldest)) {
  console.error(
    `bugbook needs Node ${oldest} or later, not ${process.versions.node}: install it from https://nodejs.org.`,
  );
  process.exit(1);
}

// V8 has a quick optimising compiler and a thorough one. In a run this short, the thorough one pays
// off only for the hottest code, so start it later.
v8.setFlagsFromString('--invocation-count-for-turbofan=150000');
// By default V8 saves a little memory here, at the price of doing work twice.
v8.setFlagsFromString('--no-flush-bytecode --no-lazy-feedback-allocation');

// The compile cache saves a second of loading. It covers only later imports, and worker threads
// find it through the environment variable.
const { directory } = module.enableCompileCache();
if (directory) process.env.NODE_COMPILE_CACHE ??= directory;
await import('./program.ts');
