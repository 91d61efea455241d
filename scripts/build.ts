import { build } from 'vite';

await build({
  configFile: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'node20',
    rolldownOptions: { input: { index: 'src/index.ts', cli: 'src/cli/main.ts' } },
  },
});
