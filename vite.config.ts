import { defineConfig } from 'vitest/config';

export default defineConfig({
  base: './',
  // The page needs nearly all of its script at once, so splitting it would gain nothing.
  build: { outDir: 'dist/page', chunkSizeWarningLimit: 1500 },
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
