import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts'],
    globalSetup: ['src/testing/global-setup.ts'],
    setupFiles: ['src/testing/seed.ts'],
    // Many tests build a whole site, on machines that may be slow or busy.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
