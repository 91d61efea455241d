import { afterAll, expect, test } from 'vitest';
import { catalogue, loadScenario } from '../../src/cli/scenario-files.ts';
import { ScenarioRun } from '../../src/index.ts';
import { servePage } from './chromium.ts';
import { firefoxLacks, launchFirefox } from './firefox.ts';
import { paused, player } from './player.ts';

/** Between them, these use each subsystem and both car models. */
const SAMPLE = ['units/door', 'gallery/level-crossing', 'gallery/billiards', 'racing/noisy-lidar'];

if (firefoxLacks) console.warn(`The Firefox tests cannot run, because ${firefoxLacks}.`);

let site, firefox;
afterAll(async () => {
  await firefox?.close();
  await site?.close();
});

function firefoxTest(name, address, body) {
  test(name, { timeout: 900_000 }, async (context) => {
    if (firefoxLacks && process.env.CI) throw new Error(`CI must run the Firefox tests, but ${firefoxLacks}`);
    context.skip(Boolean(firefoxLacks), firefoxLacks);
    site ??= await servePage();
    firefox ??= await launchFirefox(site.url);
    const page = await firefox.browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    try {
      await page.goto(site.url + address);
      await page.waitForSelector('body[data-ready]');
      await body(page);
    } finally {
      await page.close();
      expect.soft(errors).toEqual([]);
    }
  });
}

firefoxTest(
  'in Firefox the page draws, takes a drag and its keys, and has the work after a reload, with its picture',
  paused({ map: { size: [80, 40] }, units: [{ name: 'spears', count: 12, at: [12, 10], columns: 4 }] }),
  async (page) => {
    const { drag, selected, skip, bodies, frames, until } = player(page);
    const picture = () =>
      frames().then(() =>
        page.screenshot({ encoding: 'base64', clip: { x: 300, y: 200, width: 400, height: 200 } }),
      );
    await drag([
      [6, 5],
      [18, 15],
    ]);
    expect(await selected()).toBe(12);
    await page.keyboard.press('e');
    await drag(
      [
        [40, 20],
        [46, 20],
      ],
      { button: 'right' },
    );
    const before = await picture();
    await skip(20);
    expect(await picture()).not.toBe(before);
    const stood = await bodies();
    for (const { x, y } of stood) expect(Math.hypot(x - 40, y - 20)).toBeCloseTo(6, 0);

    await expect.poll(() => page.evaluate('location.search')).toMatch(/work=/);
    await page.reload();
    await page.waitForSelector('body[data-ready]');
    await until(({ session }) => session.goal).toBeUndefined();
    await page.keyboard.press('r');
    await page.evaluate('window.echelon.bench.pace.paused = true');
    await skip(25);
    expect(await bodies()).toEqual(stood);

    await page.keyboard.press('g');
    await page.waitForFunction('document.querySelector(".saved img")?.naturalWidth > 0');
  },
);

firefoxTest('scenarios end on the same hash in Firefox as in Node', '?tick=0', async (page) => {
  for (const name of process.env.FIREFOX_ALL ? catalogue().keys() : SAMPLE) {
    const scenario = { ...loadScenario(catalogue().get(name)), expect: [] };
    const inFirefox = await page.evaluate((data) => window.echelon.runToEnd(data), scenario);
    expect.soft(inFirefox, name).toBe(new ScenarioRun(scenario).finish().sim.hash());
  }
});
