import { expect } from 'vitest';
import { browserTest } from './harness.ts';
import { paused, player } from './player.ts';

const CAMP = { map: { size: [80, 40] }, units: [{ name: 'spears', count: 12, at: [12, 10], columns: 4 }] };

browserTest(
  'a control that the mouse has used keeps no keys, and Esc frees any other',
  async ({ page, open }) => {
    const { drawer, read, holding, until } = player(page);
    const { keyboard } = page;
    const isPaused = () => read(({ pace }) => pace.paused);
    await open(paused({ track: 'meadow', cars: [{ count: 2 }] }));
    await drawer('Race');
    const skin = page.getByLabel('Skin');
    await skin.click();
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await until(({ skin }) => skin).toBe('pixel');
    await holding('ArrowUp', () => until(({ car }) => car.manual?.throttle).toBe(1));
    expect(await skin.inputValue()).toBe('pixel art');

    await drawer('Tune');
    await page.getByLabel('turnRate slider').click();
    const turnRate = () => read(({ car }) => car.spec.turnRate);
    const tuned = await turnRate();
    for (const key of ['End', 'ArrowRight', 'Space']) await keyboard.press(key);
    expect([await turnRate(), await isPaused()]).toEqual([tuned, false]);
    await keyboard.press('Space');

    await page.getByLabel('turnRate', { exact: true }).click();
    await keyboard.press('Shift+Tab');
    await keyboard.press('ArrowRight');
    expect(await turnRate()).toBeCloseTo(tuned + 0.01, 5);
    await keyboard.press('Escape');
    expect(await read(({ car }) => car.manual)).not.toBeNull();
    await keyboard.press('ArrowRight');
    expect(await turnRate()).toBeCloseTo(tuned + 0.01, 5);

    const mass = page.getByLabel('mass', { exact: true });
    await mass.click();
    await mass.fill('-5');
    await keyboard.press('Enter');
    await page.getByText(/^mass must be a number from/).waitFor();
    await expect.poll(() => mass.inputValue()).toBe('1400');
    await mass.fill('900');
    await keyboard.press('Enter');
    await page.locator('.notice').waitFor({ state: 'hidden' });
  },
);

browserTest(
  'a drag follows a camera that pans, and the minimap keeps it on the map',
  async ({ page, open }) => {
    const { drag, read, holding, until, frames, picture, screen } = player(page);
    await open(paused({ ...CAMP, view: { select: 'spears' } }));
    const ghosts = async () => {
      const tip = await screen([40, 20]);
      const before = await read(({ camera }) => camera.x);
      await holding('d', () => until(({ camera }) => camera.x).toBeGreaterThan(before + 3));
      await frames();
      const panned = await picture();
      await page.mouse.move(tip.x, tip.y);
      expect((await picture()).equals(panned)).toBe(true);
    };
    await drag(
      [
        [25, 20],
        [40, 20],
      ],
      { button: 'right', meanwhile: ghosts },
    );

    const map = await page.getByRole('img', { name: 'Minimap' }).boundingBox();
    await page.mouse.move(map.x + 20, map.y + 20);
    await page.mouse.down();
    await page.mouse.move(map.x + 700, map.y - 300);
    await page.mouse.up();
    await until(({ camera }) => [camera.x, camera.y]).toEqual([80, 0]);
  },
);

browserTest(
  'Tune shows what each car has at this tick, and takes a typed value as it is',
  async ({ page, open }) => {
    const { drawer, read, skip } = player(page);
    const cars = [30, 36].map((speedCap) => ({ spec: { speedCap } }));
    await open(
      paused({ track: 'meadow', cars, commands: [{ time: 1, do: 'tuneCar', spec: { speedCap: 10 } }] }),
    );
    await skip(2);
    await drawer('Tune');
    const box = page.getByLabel('speedCap', { exact: true });
    await expect.poll(() => box.inputValue()).toBe('10');
    await page.keyboard.press('r');
    await page.getByText('They differ from 30 to 36. A change sets all 2.').waitFor();
    await page.keyboard.press('c');
    await page.getByRole('combobox', { name: 'Cars' }).selectOption('the chosen car');
    await expect.poll(() => box.inputValue()).toBe('36');
    await box.fill('200');
    await page.keyboard.press('Enter');
    expect(await read(({ sim }) => sim.race.cars.map(({ spec }) => spec.speedCap))).toEqual([30, 200]);
    await expect.poll(() => page.getByLabel('speedCap slider').inputValue()).toBe('200');
  },
);

browserTest('Esc closes the gallery after work is deleted in it', async ({ page, open }) => {
  const { click } = player(page);
  await open(paused({ ...CAMP, name: 'Camp', view: { select: 'spears' } }));
  await click([40, 20], 'right');
  await page.keyboard.press('g');
  page.once('dialog', (question) => question.accept());
  const forget = page.getByRole('button', { name: /^Delete Camp/ });
  await forget.click();
  await forget.waitFor({ state: 'detached' });
  await page.keyboard.press('Escape');
  await expect.poll(() => page.locator('dialog[open]').count()).toBe(0);
});

/** The controls and texts that leave the screen, or lie over one another. */
const misplaced = (page) =>
  page.evaluate(() => {
    const shown = [...document.querySelectorAll('#hud .bar > *, #hud .card')]
      .map((part) => ({ part, name: part.ariaLabel ?? part.className, box: part.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const spills = ({ part, box }) =>
      box.left < 0 || box.right > innerWidth || (part.matches('button') && part.scrollWidth > box.width + 1);
    return shown
      .filter((one) => spills(one) || shown.some((other) => other !== one && overlap(one.box, other.box)))
      .map(({ name }) => name);
  });

browserTest(
  'a phone can watch, select and order',
  async ({ page, open }) => {
    const { screen, selected, skip, bodies, frames } = player(page);
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
    const swipe = async (from, to) => {
      await touch('touchStart', await screen(from));
      await touch('touchMove', await screen(to));
      await touch('touchEnd');
    };
    await open(paused({ ...CAMP, expect: [{ metric: 'arrived', atLeast: 1 }] }));
    expect((await page.locator('.hint').boundingBox()).width).toBeGreaterThan(300);
    await swipe([30, 25], [2, 2]);
    await expect.poll(selected).toBe(12);
    await page.getByRole('button', { name: 'circle' }).tap();
    expect(await misplaced(page)).toEqual([]);
    await swipe([12, 10], [20, 10]);
    await skip(15);
    for (const { x, y } of await bodies()) expect(Math.abs(Math.hypot(x - 12, y - 10) - 8)).toBeLessThan(1);

    await open('?scene=gallery/grand-prix&tick=400');
    for (const name of ['Tune', 'Tune']) {
      await page.getByRole('button', { name, exact: true }).tap();
      await frames();
      expect(await misplaced(page)).toEqual([]);
    }
  },
  { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true },
);

browserTest(
  'a phone on its side gives a drawer its height, and keeps the scene beside it',
  async ({ page, open }) => {
    const { drawer, screen } = player(page);
    await open(paused({ ...CAMP, view: { select: 'spears' } }));
    await drawer('Test');
    const box = await page.locator('.drawer').boundingBox();
    expect(box.height).toBeGreaterThan(280);
    expect((await screen([80, 20])).x).toBeLessThan(box.x);
    expect(await misplaced(page)).toEqual([]);
  },
  { viewport: { width: 780, height: 390 }, hasTouch: true, isMobile: true },
);
