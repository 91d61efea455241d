import { defineConfig } from 'vitest/config';

export default defineConfig({
  base: './',
  // The first screen needs Excalibur and the whole engine, so its script is large.
  build: { outDir: 'dist/page', chunkSizeWarningLimit: 1500 },
  test: {
    include: ['tests/**/*.test.ts'],
    maxWorkers: '100%',
    // Node loads the built library itself, which spares the long tests the runner's slower imports.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
