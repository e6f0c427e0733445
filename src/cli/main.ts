#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// Saves a second of loading Astro and the rest. It only covers what is imported after it.
enableCompileCache();
await import('./program.ts');
