import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest } from './harness.ts';
import { paused, player } from './player.ts';

const MARCH = {
  duration: 20,
  map: { size: [80, 40], obstacles: [{ rect: [38, 8, 4, 20] }] },
  units: [{ name: 'blue', count: 20, at: [26, 20] }],
  commands: [{ do: 'move', units: 'blue', to: [60, 20], formation: { shape: 'line', width: 9 } }],
  expect: [
    { name: 'They set off', metric: 'displacement', atLeast: 1, by: 5 },
    { name: 'They fly', metric: 'speed', atLeast: 100, by: 2 },
  ],
};

async function expectEachToShow(page, labels) {
  const { picture } = player(page);
  let before = await picture();
  expect((await picture()).equals(before)).toBe(true);
  for (const name of labels) {
    await page.getByRole('checkbox', { name }).check();
    const after = await picture();
    expect(after.equals(before), `${name} draws nothing`).toBe(false);
    before = after;
  }
}

browserTest(
  'the overlays and sliders for units work, and one unit explains its steering',
  async ({ page, open }) => {
    const { drawer, skip, bodies, click, read } = player(page);
    await open(paused(MARCH));
    await skip(2);
    await drawer('Explain');
    await expectEachToShow(page, ['Navmesh', 'Portals', 'Path and width', 'Shape, anchor', 'rbush boxes']);
    const [{ x, y }] = await bodies();
    await click([x, y]);
    await expect
      .poll(() => page.locator('.drawer').innerText())
      .toMatch(/separation\s+\d\.\d\d[^]*collide\s+\d\.\d\d/);
    expect(await page.locator('#labels span').count()).toBeGreaterThan(0);
    await drawer('Tune');
    await page.getByLabel('separation', { exact: true }).fill('2.5');
    await page.keyboard.press('Enter');
    expect(await read(({ sim }) => sim.army.weights.separation)).toBe(2.5);
  },
);

browserTest(
  'the overlays and sliders for cars and balls work, and looking changes nothing',
  async ({ page, open }) => {
    const { drawer, skip, read, commands } = player(page);
    await open(
      paused({ track: 'pretzel', cars: [{ driver: 'flags' }], balls: [{ at: [0, 0] }], view: { follow: 0 } }),
    );
    await skip(1);
    await drawer('Explain');
    await expectEachToShow(page, ['Section flags', 'Racing line', "Driver's aim", 'LIDAR']);
    await drawer('Tune');
    const slider = page.getByLabel('turnRate slider');
    await slider.waitFor();
    expect(await commands()).toEqual([]);
    await slider.click();
    await page.getByLabel('dragLaw').selectOption('puck');
    const [turnRate, law] = await read(({ car, sim }) => [car.spec.turnRate, sim.balls.physics.dragLaw]);
    expect(turnRate).toBeGreaterThan(4);
    expect(law).toBe('puck');
  },
);

browserTest(
  'time pauses, steps, runs fast and scrubs, and expectations follow it',
  async ({ page, open }) => {
    const { read, press, until, skip, drag, click, commands } = player(page);
    const now = () => read(({ sim }) => [sim.tick, sim.hash()]);
    await open(paused(MARCH));
    await press('Step');
    const first = await now();
    await page.keyboard.press('.');
    await page.keyboard.press(',');
    await expect.poll(now).toEqual(first);
    expect(first[0]).toBe(1);

    for (const key of [']', ']', 'Space']) await page.keyboard.press(key);
    await until(({ sim }) => sim.time).toBeGreaterThan(3);
    await press('Pause');
    await page.getByRole('button', { name: 'Expectations' }).click();
    await expect
      .poll(() => page.locator('.expectations').innerText())
      .toMatch(/1 of 2 failed\s+✓\s+They set off[^]*✗\s+They fly/);

    await page.keyboard.press('Control+a');
    await click([20, 10], 'right');
    await skip(8);
    const late = await now();
    await page.getByLabel('Timeline').click({ position: { x: 20, y: 10 } });
    await until(({ sim }) => sim.time).toBeLessThan(1);
    await expect.poll(() => page.locator('.expectations').innerText()).not.toContain('✗');
    await skip((late[0] - (await now())[0]) / 60);
    expect(await now()).toEqual(late);

    await page.keyboard.press('r');
    await drag(
      [
        [10, 30],
        [20, 30],
      ],
      { button: 'right' },
    );
    expect(await commands()).toMatchObject([{ to: [expect.closeTo(15, 0), expect.closeTo(30, 0)] }]);
  },
);

browserTest('it starts live with a hint, and every gallery scene opens and plays', async ({ page, open }) => {
  const { until, read } = player(page);
  await open();
  await until(({ sim }) => sim.tick).toBeGreaterThan(0);
  expect(await page.locator('.hint').innerText()).toContain('right-drag');
  const cards = page.locator('.scene-card');
  await page.keyboard.press('g');
  await expect.poll(() => cards.count()).toBe(readdirSync('scenarios/gallery').length);
  await page.keyboard.press('Escape');
  for (const name of await cards.locator('strong').allTextContents()) {
    await page.keyboard.press('Space');
    await page.keyboard.press('g');
    await cards.getByText(name, { exact: true }).click();
    await until(({ session, sim }) => sim.tick > 0 && session.scenario.name).toBe(name);
    expect(await read(({ notice }) => notice)).toBeUndefined();
  }
  await page.keyboard.press('Space');
  await page.keyboard.press('g');
  await page.getByText('test cases').click();
  await page.getByRole('button', { name: 'cars/near-miss' }).click();
  await page.waitForURL(/near-miss/);
});

browserTest('without WebGL it says why it cannot start', async ({ page, site }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...options);
    };
  });
  await page.goto(site.url);
  expect(await page.getByRole('alert').innerText()).toMatch(/cannot start[^]*WebGL 2/);
});
