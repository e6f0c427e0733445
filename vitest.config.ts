import { defineConfig } from 'vitest/config';

const shared = {
  setupFiles: ['src/testing/seed.ts'],
  // Many tests build a whole site, on machines that may be slow or busy.
  testTimeout: 120_000,
  hookTimeout: 180_000,
};

export default defineConfig({
  test: {
    // By default one core is left free, which on a small machine is half of it.
    maxWorkers: '100%',
    globalSetup: ['src/testing/global-setup.ts'],
    projects: [
      { test: { ...shared, name: 'product', include: ['src/**/*.test.ts'] } },
      // Installs the package from the registry's dependencies, twice, which takes minutes.
      {
        test: { ...shared, name: 'package', include: ['scripts/*.test.ts'], testTimeout: 900_000 },
      },
    ],
  },
});
