import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { ScenarioRun } from '../../src/index.ts';
import { packLink } from '../../src/ui/files/link.ts';
import { SceneDocument } from '../../src/ui/session/document.ts';
import { browserTest } from './harness.ts';
import { player } from './player.ts';

const DRILL = `{
  // A short drill
  "version": 1,
  "duration": 20,
  "map": { "size": [80, 50] },
  "units": [{ "name": "blue", "count": 9, "at": [12, 20] }],
  "commands": [
    { "time": 2, "do": "move", "units": "blue", "to": [24, 20] } // east
  ],
  "expect": [
    { "name": "They get there", "metric": "arrived", "atLeast": 1, "by": 12 },
    { "name": "They fly", "metric": "speed", "atLeast": 100, "by": 3 }
  ],
  "view": { "tick": 0, "select": "blue" }
}`;
const ADDRESS = `#scene=${packLink(DRILL)}`;

browserTest(
  'the script is edited with completion and errors, and follows play',
  async ({ page, open, site }) => {
    const { drawer, skip, read, until, click } = player(page);
    const { keyboard } = page;
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    await open(ADDRESS);
    const files = fetched.filter((url) => url.startsWith(site.url)).map((url) => url.slice(site.url.length));
    const zipped = files.map(
      (file) => gzipSync(readFileSync(join(site.folder, file || 'index.html'))).length,
    );
    expect(zipped.reduce((a, b) => a + b)).toSatisfy((bytes) => bytes > 100_000 && bytes < 500_000);

    await skip(4);
    await drawer('Script');
    const editor = page.getByLabel('Scenario text');
    const lineEnd = async (words) => {
      await editor.getByText(words).first().click();
      await keyboard.press('End');
    };
    const offered = () => page.getByRole('option').allInnerTexts();
    await lineEnd('"duration"');
    await keyboard.type('\n"tick');
    await expect.poll(offered).toEqual(['tickRate']);
    await page.getByRole('option').click();
    await keyboard.type('60');
    await until(({ session }) => session.document.source.tickRate).toBe(60);

    await lineEnd('"commands"');
    await keyboard.type('\n{ "do": "tele');
    await page.getByRole('option', { name: 'teleport' }).click();
    await keyboard.type(', "');
    await expect.poll(async () => (await offered()).sort()).toEqual(['time', 'to', 'units', 'when']);
    await keyboard.type('units": "b');
    await page.getByRole('option', { name: 'blue' }).click();
    await keyboard.type(', "to": [12, 40], "tiem": 3.9');
    await keyboard.press('End');
    await keyboard.type(',');
    await expect.poll(() => page.locator('.verdict').innerText()).toMatch(/^line 9, .*unknown key "tiem"/);
    expect(await page.locator('.cm-lintRange-error').allInnerTexts()).toEqual(['"tiem"']);

    // Neither an order nor a reload takes the broken text away, and the order goes into it.
    await click([30, 10], 'right');
    await expect.poll(() => editor.innerText()).toMatch(/"tiem"[^]*\/\/ east\s+\{ "time": 4, "do": "move"/);
    await page.reload();
    await page.locator('.cm-lintRange-error').dblclick();
    await keyboard.type('time');
    await until(({ session }) => session.scenario.commands.map(({ time }) => time)).toEqual([3.9, 2, 4]);
    await until(({ sim }) => [sim.tick, sim.army.units.y[0] > 30]).toEqual([240, true]);
    expect(await read(({ session, draft }) => draft ?? session.document.text)).toMatch(
      /^\{\s+\/\/ A short drill/,
    );
    await keyboard.press('Control+/');
    await until(({ session }) => session.scenario.commands.length).toBe(2);
    await keyboard.press('Control+z');
    await until(({ session }) => session.scenario.commands.length).toBe(3);
  },
);

browserTest('the timeline marks what happens, and its commands can be dragged', async ({ page, open }) => {
  const { skip, read, until, commands } = player(page);
  const mark = (name) => page.locator('.marks').getByRole('button', { name });
  await open(ADDRESS);
  await mark('They fly: pending at 0:03.00').waitFor();
  await skip(13);
  await mark('They get there: passed').waitFor();
  await mark('They fly: failed').click();
  await until(({ sim }) => sim.tick).toBe(180);
  await mark(/^arrived at/).click();
  // The page may restore a snapshot of that very tick, which has no events, so a run of our own says when it is.
  const run = new ScenarioRun(SceneDocument.parse(DRILL).scenario);
  while (!run.done && !run.sim.events.some(({ type }) => type === 'arrived')) run.step();
  const { tick } = run.sim;
  await until(({ sim }) => sim.tick).toBe(tick);

  const [from, track] = [await mark('move blue').boundingBox(), await page.locator('.marks').boundingBox()];
  await mark('move blue').hover();
  await page.mouse.down();
  await page.mouse.move(track.x + (track.width * 11) / 20, from.y, { steps: 2 });
  await page.mouse.up();
  await page.keyboard.press('ArrowLeft');
  expect(await commands()).toMatchObject([{ time: 11 }]);
  await until(({ sim }) => [sim.tick, sim.army.units.x[4]]).toEqual([tick, 12]);
  await skip(8);
  await mark('They get there: failed at 0:12.00').waitFor();
  await page.keyboard.press('Control+z');
  expect(await read(({ session }) => session.document.text)).toBe(DRILL);
  await mark('move blue').press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  expect(await commands()).toMatchObject([{ time: 2.2 }]);
});
