import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Launcher } from 'chrome-launcher';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';

/** The path of Chromium or Chrome, if there is one. CHROME_PATH names one that is not found by itself. */
export function findBrowser() {
  try {
    return Launcher.getFirstInstallation();
  } catch {
    // On Linux, finding none is an exception.
    return undefined;
  }
}

export const launchBrowser = (executablePath, args = []) =>
  chromium.launch({
    executablePath,
    args: ['--enable-unsafe-swiftshader', '--disable-background-networking', '--disable-quic', ...args],
  });

/** Builds the page into a scratch folder, and serves it on loopback under a base path that is not `/`. */
export async function servePage() {
  const folder = mkdtempSync(join(tmpdir(), 'echelon-page-'));
  const config = { logLevel: 'error', build: { outDir: folder, emptyOutDir: true } };
  // Vitest sets this to "test", for which Vite would bundle Excalibur's development build.
  const mode = process.env.NODE_ENV;
  process.env.NODE_ENV = 'production';
  await build(config).finally(() => (process.env.NODE_ENV = mode ?? ''));
  const server = await preview({ ...config, base: '/any/base/', preview: { host: '127.0.0.1', port: 0 } });
  return {
    folder,
    url: server.resolvedUrls.local[0],
    async close() {
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
}
