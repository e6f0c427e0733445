import * as fc from 'fast-check';

// Fixed, so that a failure is the same everywhere. SEED and RUNS explore further.
fc.configureGlobal({
  seed: Number(process.env.SEED ?? 20_270_102),
  numRuns: Number(process.env.RUNS ?? 200),
});
