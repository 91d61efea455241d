import { expect } from 'vitest';
import { browserTest } from './harness.ts';
import { paused, player } from './player.ts';

const CAMP = paused({
  map: { size: [80, 40] },
  units: [
    { name: 'spears', count: 12, at: [12, 10], columns: 4 },
    { name: 'bows', count: 6, at: [12, 24], columns: 3, role: 'ranged' },
  ],
});
const ROUND_SPEARS = [
  [6, 5],
  [18, 15],
];
const ROUND_BOWS = [
  [6, 20],
  [18, 28],
];
const right = { button: 'right' };

browserTest('a box selects, and a right-drag shows ghosts and forms a line there', async ({ page, open }) => {
  const { drag, selected, skip, bodies, picture, read } = player(page);
  await open(CAMP);
  await drag(ROUND_SPEARS);
  expect(await selected()).toBe(12);
  const before = await picture();
  await drag(
    [
      [30, 20],
      [46.5, 20],
    ],
    { ...right, meanwhile: async () => expect(await picture()).not.toEqual(before) },
  );
  // Selecting others must leave that order alone.
  await drag(ROUND_BOWS);
  await skip(20);
  const spears = await bodies('spears');
  for (const { y, heading, speed } of spears) {
    expect(y).toBeCloseTo(20, 0);
    expect(heading).toBeCloseTo(-Math.PI / 2, 1);
    expect(speed).toBe(0);
  }
  expect(Math.min(...spears.map(({ x }) => x))).toBeCloseTo(30, 0);
  expect(Math.max(...spears.map(({ x }) => x))).toBeCloseTo(46.5, 0);
  expect(await read(({ session }) => session.run.measure({ metric: 'displacement', of: 'bows' }))).toBe(0);
});

browserTest('clicks, Shift, double-clicks, Esc and control groups select', async ({ page, open }) => {
  const { drag, click, holding, selected, bodies, screen } = player(page);
  await open(CAMP);
  const [{ x, y }] = await bodies('bows');
  await click([x, y]);
  expect(await selected()).toBe(1);
  await holding('Shift', () => drag(ROUND_SPEARS));
  expect(await selected()).toBe(13);
  await page.keyboard.press('Shift+Digit1');
  const spot = await screen([x, y]);
  await page.mouse.dblclick(spot.x, spot.y);
  expect(await selected()).toBe(6);
  await page.keyboard.press('Control+Digit2');
  await page.keyboard.press('Escape');
  expect(await selected()).toBe(0);
  await page.keyboard.press('1');
  expect(await selected()).toBe(13);
  await page.keyboard.press('2');
  expect(await selected()).toBe(6);
});

browserTest('orders take the palette, the wheel, the queue and the keys', async ({ page, open }) => {
  const { drag, click, press, holding, commands, frames } = player(page);
  await open(CAMP);
  await drag(ROUND_SPEARS);
  await drag(
    [
      [30, 20],
      [48, 20],
    ],
    { ...right, meanwhile: () => page.mouse.wheel(0, -100).then(frames) },
  );
  await holding('Shift', () => click([60, 10], 'right'));
  await press('curve');
  await press('Ranked');
  await page.keyboard.press('q');
  await drag(
    [
      [30, 10],
      [38, 18],
      [46, 10],
    ],
    right,
  );
  await page.keyboard.press('q');
  await page.keyboard.press('p');
  await click([60, 25]);
  await page.keyboard.press('h');
  await press('Stop');
  const given = await commands();
  expect(given).toMatchObject([
    { do: 'move', formation: { shape: 'line', ranks: 2 } },
    { do: 'move', queue: true },
    { do: 'move', queue: true, formation: { shape: 'curve', style: 'ranked' } },
    { do: 'patrol' },
    { do: 'hold' },
    { do: 'stop' },
  ]);
  expect(given[1].formation).toBeUndefined();
});

browserTest(
  'the camera answers the wheel, a trackpad, a drag, keys and the minimap',
  async ({ page, open }) => {
    const { read, screen, moveTo, drag, until, holding } = player(page);
    const view = () => read(({ camera: { x, y, zoom } }) => ({ x, y, zoom }));
    await open(CAMP);
    const [start, spot] = [await view(), await screen([20, 10])];
    await moveTo([20, 10]);
    await page.mouse.wheel(0, -240);
    await until(({ camera }) => camera.zoom).toBeGreaterThan(start.zoom * 1.3);
    expect(Math.abs((await screen([20, 10])).x - spot.x)).toBeLessThan(1);

    const zoomed = await view();
    await page.waitForTimeout(250);
    await page.mouse.wheel(30, 10);
    await until(({ camera }) => camera.x).toBeCloseTo(zoomed.x + 30 / zoomed.zoom, 3);
    await drag(
      [
        [30, 15],
        [25, 15],
      ],
      { button: 'middle' },
    );
    expect((await view()).x).toBeCloseTo(zoomed.x + 30 / zoomed.zoom + 5, 1);
    await holding('s', () => until(({ camera }) => camera.y).toBeGreaterThan(zoomed.y + 4));
    await page.getByRole('img', { name: 'Minimap' }).click({ position: { x: 148, y: 22 } });
    await until(({ camera }) => Math.hypot(camera.x - 70, camera.y - 10)).toBeLessThan(1);
    await page.keyboard.press('?');
    expect(await page.getByRole('dialog', { name: 'Controls' }).innerText()).toContain('Hold ground');
  },
);

browserTest(
  'on a sharp touch screen, one finger selects and orders, and two pinch',
  async ({ page, open }) => {
    const { read, screen, selected, commands } = player(page);
    const device = await page.context().newCDPSession(page);
    const swipe = async (...fingers) => {
      const steps = await Promise.all(
        [0, 1].map((end) =>
          Promise.all(fingers.map(async (finger, id) => ({ id, ...(await screen(finger[end])) }))),
        ),
      );
      await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: steps[0] });
      await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: steps[1] });
      await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await open(CAMP);
    expect(await page.evaluate(() => document.querySelector('#world').width)).toBe(1536);
    await swipe(ROUND_SPEARS);
    await expect.poll(selected).toBe(12);
    await swipe([
      [30, 20],
      [46, 20],
    ]);
    const zoom = await read(({ camera }) => camera.zoom);
    await swipe(
      [
        [35, 20],
        [30, 20],
      ],
      [
        [45, 20],
        [50, 20],
      ],
    );
    await expect.poll(() => read(({ camera }) => camera.zoom)).toBeCloseTo(2 * zoom, 0);
    expect(await commands()).toMatchObject([
      { do: 'move', to: [expect.closeTo(38, 0), expect.closeTo(20, 0)] },
    ]);
  },
  { hasTouch: true, deviceScaleFactor: 1.5 },
);
