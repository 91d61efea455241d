import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch } from 'puppeteer-core';

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const executablePath = process.env.FIREFOX_PATH ?? onPath('firefox-esr', 'firefox');
/** On Linux even a headless Firefox needs a display for WebGL. */
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY;

/** Why Firefox cannot be run here, if it cannot. */
export const firefoxLacks = !executablePath
  ? 'no Firefox was found: install one, or set FIREFOX_PATH'
  : needsDisplay && !onPath('Xvfb')
    ? 'Firefox has no display: install Xvfb'
    : undefined;

/** A stock Firefox, which Playwright cannot drive. Its background requests go to `site` as their proxy, and no further. */
export async function launchFirefox(site) {
  const display = needsDisplay && spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp']);
  const port = Number(new URL(site).port);
  try {
    const DISPLAY = display ? `:${parseInt((await once(display.stdout, 'data'))[0])}` : process.env.DISPLAY;
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      env: { ...process.env, DISPLAY },
      defaultViewport: { width: 1024, height: 640 },
      extraPrefsFirefox: {
        'network.dns.disabled': true,
        'network.proxy.type': 1,
        'network.proxy.allow_bypass': false,
        'network.proxy.failover_direct': false,
        'network.proxy.http': '127.0.0.1',
        'network.proxy.http_port': port,
        'network.proxy.ssl': '127.0.0.1',
        'network.proxy.ssl_port': port,
      },
    });
    return { browser, close: () => browser.close().finally(() => display && display.kill()) };
  } catch (error) {
    if (display) display.kill();
    throw error;
  }
}
