import { expect } from 'vitest';
import { ScenarioRun } from '../../src/index.ts';
import { browserTest } from './harness.ts';
import { paused, player } from './player.ts';

browserTest('an expectation is made by gesture, and shows who broke it', async ({ page, open }) => {
  const { drawer, drag, press, skip, read, until, picture } = player(page);
  const units = [{ name: 'spears', count: 12, at: [30, 12], columns: 4 }];
  await open(paused({ map: { size: [80, 40] }, units }));
  await drawer('Test');
  await skip(1);
  const plain = await picture();
  const metric = page.getByRole('combobox', { name: 'Metric' });
  expect(await metric.inputValue()).toBe('arrived');
  await drag([
    [24, 6],
    [36, 18],
  ]);
  await page.getByRole('option', { name: 'the 12 selected units' }).waitFor({ state: 'attached' });
  expect(await metric.inputValue()).toBe('arrived');
  await press('Drag a region');
  await drag([
    [30, 5],
    [45, 20],
  ]);
  await page.getByText('It is 0.5 now.').waitFor();
  await page.getByLabel('When').selectOption('at');
  await press('Add the expectation');
  const rect = [30, 5, 15, 15].map((value) => expect.closeTo(value, 0));
  expect(await read(({ session }) => session.document.source.expect)).toEqual([
    { metric: 'inside', of: 'spears', region: { rect }, atLeast: 1, at: 1 },
  ]);
  await expect
    .poll(() => page.locator('.expectations').innerText())
    .toMatch(/1 of 1 failed[^]*0\.5 at tick 60/);
  await page.getByRole('img', { name: 'The metric against its bound' }).locator('canvas').waitFor();
  await page.keyboard.press('Escape');
  expect((await picture()).equals(plain)).toBe(false);
  await skip(2);
  await press('Go to the verdict');
  await until(({ sim }) => sim.tick).toBe(60);
  await press('Remove expectation 1');
  await until(({ session }) => [session.goal, session.scenario.expect]).toEqual([undefined, []]);
  expect((await picture()).equals(plain)).toBe(true);
});

browserTest(
  '20 seeds run in the background, the first failure opens, and the scene is copied as a test',
  async ({ page, open }) => {
    const { drawer, press, until } = player(page);
    const toss = (atMost) => ({
      version: 1,
      duration: 2,
      balls: [{ at: [0, 0], scatter: 10 }],
      expect: [{ metric: 'displacement', atMost, always: true }],
    });
    const runsOf = (scenario) =>
      Array.from({ length: 20 }, (_, index) => new ScenarioRun(scenario, { seed: index + 1 }).finish());
    // The first seed passes, and some later ones do not.
    const scenario = toss(runsOf(toss(0))[0].measure({ metric: 'displacement' }) + 0.01);
    const failures = runsOf(scenario).filter(({ passed }) => !passed);
    await open(paused(scenario));
    await drawer('Test');
    await press('Run on 20 seeds');
    await page.getByText(`${failures.length} of 20 seeds fail.`).waitFor();
    await press('Open the first failure');
    const [first] = failures;
    await until(({ sim, session }) => [sim.setup.seed, sim.tick, session.run.results[0].status]).toEqual([
      first.scenario.seed,
      first.results[0].tick,
      'failed',
    ]);
    const rowIsInSight = () =>
      page
        .locator('.expectations li')
        .evaluate(
          (row) => row.getBoundingClientRect().top >= row.closest('.drawer').getBoundingClientRect().top - 1,
        );
    await page.getByRole('button', { name: 'Copy as a vitest test' }).scrollIntoViewIfNeeded();
    expect(await rowIsInSight()).toBe(false);
    await press('Open the first failure');
    await expect.poll(rowIsInSight).toBe(true);
    await press('Copy as a vitest test');
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(/"scatter":10[^]*toPassScenario\(\{ seeds.*20/);
    await press('Remove expectation 1');
    await page.locator('.seeds').waitFor({ state: 'hidden' });
  },
  { permissions: ['clipboard-read', 'clipboard-write'] },
);

browserTest(
  'the gallery has your work first, by its name, and pictures show the moment',
  async ({ page, open }) => {
    const { click, skip } = player(page);
    const units = [{ name: 'spears', count: 30, at: [10, 20], columns: 5 }];
    await open(
      paused({
        map: { size: [80, 40], obstacles: [{ rect: [70, 0, 10, 40] }] },
        units,
        view: { select: 'spears' },
      }),
    );
    /** The share of the first card's picture that is wall. */
    const wall = async () => {
      await page.keyboard.press('g');
      await page.locator('.saved').waitFor();
      const image = page.locator('.scene-card img').first();
      await expect.poll(() => image.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(0);
      return image.evaluate((picture) => {
        const pen = new OffscreenCanvas(100, 1).getContext('2d');
        pen.drawImage(picture, 0, 0, 100, 1);
        return (
          pen.getImageData(0, 0, 100, 1).data.filter((red, at) => at % 4 === 0 && red > 200).length / 100
        );
      });
    };
    await click([62, 20], 'right');
    expect(await wall()).toBe(0);
    await page.getByLabel('Name of the open scene').fill('To the wall');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.locator('.scene-card strong').first().innerText()).toBe('To the wall');
    await page.keyboard.press('Escape');
    await skip(20);
    await page.evaluate(() => document.querySelector('.saved').remove());
    expect(await wall()).toBeGreaterThan(0.15);

    // On the next visit it is there with no worker to draw it.
    const keptPictures = () =>
      page.evaluate(async () => {
        const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
        const base = await result(indexedDB.open('echelon pictures'));
        const keys = await result(base.transaction('pictures').objectStore('pictures').getAllKeys());
        return keys.filter((key) => key.startsWith('work')).length;
      });
    expect(await keptPictures()).toBe(1);
    await page.addInitScript(() => (Worker.prototype.postMessage = () => {}));
    await page.reload();
    await page.waitForSelector('body[data-ready]', { state: 'attached' });
    expect(await wall()).toBeGreaterThan(0.15);
    expect(await keptPictures()).toBe(1);
    page.on('dialog', (question) => question.accept());
    await page.getByRole('button', { name: 'Delete To the wall' }).click();
    await expect.poll(keptPictures).toBe(0);
  },
);

browserTest('a siege is ordered with the mouse, and expected to succeed', async ({ page, open }) => {
  const { drawer, click, moveTo, press, skip, until, commands } = player(page);
  const map = { size: [60, 30], obstacles: [{ name: 'keep', rect: [26, 8, 6, 6] }] };
  await open(paused({ map, units: [{ name: 'bows', count: 4, at: [12, 11] }], view: { select: 'bows' } }));
  await drawer('Test');
  await page.getByRole('spinbutton', { name: 'Range', exact: true }).fill('5');
  await moveTo([29, 11]);
  await page.waitForSelector('#labels :text("Right-click to approach")');
  await click([29, 11], 'right');
  expect(await commands()).toEqual([{ time: 0, do: 'approach', units: 'bows', obstacle: 'keep', range: 5 }]);
  await skip(4);
  await page.getByRole('combobox', { name: 'Metric' }).selectOption('inRange');
  await press('Add the expectation');
  await until(({ session }) => session.run.results).toMatchObject([
    { status: 'passed', expectation: { of: 'bows', obstacle: 'keep', range: 5, atLeast: 1 } },
  ]);
});
