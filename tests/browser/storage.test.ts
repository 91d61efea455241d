import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest } from './harness.ts';
import { paused, player } from './player.ts';

const FIELD = { name: 'Field', map: { size: [80, 50] }, units: [{ name: 'blue', count: 9, at: [12, 20] }] };

const ready = (page) => page.waitForSelector('body[data-ready]', { state: 'attached' });
const reload = (page) => page.reload().then(() => ready(page));
const wallsOn = (page) =>
  player(page).read(({ sim }) => sim.ground.terrain.obstacles.map(({ box }) => Math.round(box.minX)));
const isKept = (page) => expect.poll(() => page.evaluate('echelon.library.autosave.isKept'));

async function drawWall(page, x) {
  const { read, drag } = player(page);
  await read((bench) => void (bench.tool = 'wall'));
  await drag([
    [x, 30],
    [x + 3, 40],
  ]);
}

browserTest(
  'two tabs keep both versions, and a reload keeps pause, undo and groups',
  async ({ page, open }) => {
    const { read, until } = player(page);
    await open(paused({ ...FIELD, view: { select: 'blue' } }));
    await page.keyboard.press('Shift+Digit4');
    await page.keyboard.press('Escape');
    await drawWall(page, 30);
    await drawWall(page, 40);
    await page.keyboard.press('.');
    await reload(page);
    await page.keyboard.press('Digit4');
    await page.keyboard.press('Control+z');
    await until(({ sim, pace, selectedIds }) => [sim.tick, pace.paused, selectedIds.length]).toEqual([
      1,
      true,
      9,
    ]);
    expect(await wallsOn(page)).toEqual([30]);
    await isKept(page).toBe(true);

    const second = await page.context().newPage();
    await second.goto(page.url());
    await ready(second);
    await drawWall(second, 50);
    await isKept(second).toBe(true);
    await page.keyboard.press('g');
    await Promise.all([reload(page), reload(second)]);
    expect([await wallsOn(page), await wallsOn(second)]).toEqual([[30], [30, 50]]);

    for (const tab of [page, second]) await tab.keyboard.press('g');
    await expect.poll(() => page.locator('.saved').count()).toBe(2);
    second.on('dialog', (question) => question.accept());
    await second.getByRole('button', { name: 'Delete Field' }).first().click();
    await expect.poll(() => page.locator('.saved').count()).toBe(1);
    await read((bench) => void (window.left = bench.session));
    await page.locator('.saved .scene-card').click();
    await until(({ session }) => session !== window.left).toBe(true);
  },
);

browserTest(
  'with storage full it says so, loses nothing, and stores the work when there is room',
  async ({ page, open, site }) => {
    const devTools = await page.context().newCDPSession(page);
    const { origin } = new URL(site.url);
    await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 100_000 });
    await open(paused(FIELD));
    const text = `/* ${randomBytes(200_000).toString('hex')} */${JSON.stringify({ version: 1, duration: 9, ...FIELD, name: 'Large' })}`;
    await page
      .locator('[type=file]')
      .setInputFiles({ name: 'large.json', mimeType: 'application/json', buffer: Buffer.from(text) });
    await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/storage is full/);
    await drawWall(page, 30);

    const asked = page
      .waitForEvent('dialog')
      .then((question) => question.accept().then(() => question.type()));
    await reload(page);
    expect([await asked, await wallsOn(page)]).toEqual(['beforeunload', [30]]);
    await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/storage is full/);

    await devTools.send('Storage.overrideQuotaForOrigin', { origin });
    await page.keyboard.press('g');
    await isKept(page).toBe(true);
    await open(page.url().replace('?', '?fresh&'));
    expect(await wallsOn(page)).toEqual([30]);
  },
);

browserTest('a reload lets go of a pedal and of the mouse ball', async ({ page, open }) => {
  const { read, until, screen } = player(page);
  await open(paused({ ...FIELD, cars: [{ at: [40, 10], manual: true }] }));
  await read((bench) => void (bench.tool = 'cue'));
  const { x, y } = await screen([40, 30]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.keyboard.down('ArrowUp');
  await page.keyboard.press('.');
  const held = ({ sim, car }) => [sim.tick, car.manual.throttle, sim.balls.mouse !== null];
  await until(held).toEqual([1, 1, true]);
  await reload(page);
  await until(held).toEqual([1, 0, false]);
});

browserTest('what version 0.1 left in the browser opens', async ({ page, open }) => {
  const stored = JSON.parse(readFileSync('tests/ui/stored/0.1.0/browser-work.json', 'utf8'));
  await page.addInitScript(({ database, version, store, entries }) => {
    indexedDB.open(database, version).onupgradeneeded = ({ target }) => {
      const table = target.result.createObjectStore(store);
      for (const [key, value] of entries) table.put(value, key);
    };
  }, stored);
  await open(stored.address);
  await player(page)
    .until(({ session, sim }) => [session.scenario.commands.length, sim.ground.terrain.obstacles.at(-1).name])
    .toEqual([3, 'wall 1']);
});
