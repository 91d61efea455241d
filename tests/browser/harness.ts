import { afterAll, expect, test } from 'vitest';
import { findBrowser, launchBrowser, servePage } from './chromium.ts';

const NO_BROWSER = 'no Chromium or Chrome was found: install one, or set CHROME_PATH';
const executable = findBrowser();
if (!executable) console.warn(`Browser tests cannot run, because ${NO_BROWSER}.`);

let starting;
afterAll(async () => {
  for (const part of (await starting) ?? []) await part.close();
});

/**
 * Like `test`, with a fresh page in a real browser. `open(query)` loads the built sandbox in it.
 * Any console error or uncaught exception fails the test. `options` are those of Playwright's `newContext`.
 */
export function browserTest(name, body, options = {}) {
  test(name, async (context) => {
    if (!executable && process.env.CI) throw new Error(`CI must run the browser tests, but ${NO_BROWSER}`);
    context.skip(!executable, NO_BROWSER);
    const [browser, site] = await (starting ??= Promise.all([launchBrowser(executable), servePage()]));
    const profile = await browser.newContext({ viewport: { width: 1024, height: 640 }, ...options });
    const errors = [];
    profile.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    profile.on('weberror', (failure) => errors.push(failure.error().stack));
    const page = await profile.newPage();
    const open = async (query = '') => {
      await page.goto(new URL(query, site.url).href);
      await page.waitForSelector('body[data-ready]', { state: 'attached' });
    };
    try {
      await body({ page, open, site });
    } finally {
      await profile.close();
      expect.soft(errors).toEqual([]);
    }
  });
}
