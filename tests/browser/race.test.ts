import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { expect, onTestFinished } from 'vitest';
import { CLI } from '../cli/echelon.ts';
import { browserTest } from './harness.ts';
import { paused, player } from './player.ts';

const SPRINT = paused({
  track: 'pretzel',
  cars: [{ name: 'Ember' }, { name: '<b>Bold</b>' }],
  race: { laps: 1, countdown: 1 },
});

browserTest('a race has lights, a timing tower, plots and results', async ({ page, open }) => {
  const { skip, read } = player(page);
  await open(SPRINT);
  await skip(0.6);
  await expect.poll(() => page.locator('.lights .lit').count()).toBe(3);
  await skip(40);
  const results = page.getByRole('region', { name: 'Results' });
  await expect.poll(() => results.locator('tbody tr').count()).toBe(2);
  const [winner, best] = await read(({ sim: { race } }) => [
    race.standings[0].name,
    race.standings[0].timing.bestLap,
  ]);
  expect(await results.locator('tbody tr').first().innerText()).toContain(winner);
  expect(await results.innerText()).toContain(best.toFixed(3));
  const standings = await page.getByRole('region', { name: 'Standings' }).innerText();
  expect(standings).toMatch(/FINISH[^]*leader[^]*\+\d+\.\d\d/);
  expect(standings).toContain('<b>Bold</b>');
  expect(await page.locator('.uplot').count()).toBe(3);
});

browserTest(
  'the arrow keys and a gamepad take over the chosen car, and Esc hands it back',
  async ({ page, open }) => {
    const { skip, read, holding, until } = player(page);
    await open(SPRINT);
    await page.getByRole('region', { name: 'Standings' }).getByText('Bold').click();
    await holding('ArrowUp', () => skip(1.6));
    const [mine, other] = await read(({ car, sim }) => [car, sim.race.cars[0]]);
    expect([mine.id, other.manual, mine.manual.throttle]).toEqual([1, null, 0]);
    expect(mine.speed).toBeGreaterThan(10);
    expect(await read(({ director }) => director.following)).toBe(true);
    await holding('ArrowLeft', () => skip(0.2));
    expect(await read(({ car }) => car.heading)).toBeLessThan(mine.heading - 0.05);
    await page.keyboard.press('Escape');
    expect(await read(({ car }) => car.manual)).toBeNull();

    // A browser cannot be given a real gamepad, so this stands in for one.
    await page.evaluate(() => {
      const buttons = Array.from({ length: 8 }, (_, index) => ({ value: index === 7 ? 0.5 : 0 }));
      navigator.getGamepads = () => [null, { mapping: 'standard', axes: [0.25], buttons }];
    });
    await until(({ car }) => car.manual).toMatchObject({ throttle: 0.5, steer: 0.25 });
  },
);

browserTest('a race is set up from the keyboard, and a skin is chosen', async ({ page, open }) => {
  const { read, picture } = player(page);
  await open(SPRINT);
  await page.getByRole('button', { name: 'Race', exact: true }).press('Enter');
  await page.getByRole('combobox', { name: 'Track' }).selectOption('meadow');
  await page.getByLabel('Drivers').selectOption('one of each');
  await page.getByRole('spinbutton', { name: 'Cars' }).fill('3');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Space');
  const field = await read(({ sim: { race } }) =>
    race.cars.map((car) => `${car.spec.model} ${race.driving.driverOf(car)}`),
  );
  expect(field).toEqual(['bicycle flags', 'bicycle line', 'bicycle lidar']);
  expect(await page.evaluate(() => window.echelon.bench.pace.paused)).toBe(true);
  const smooth = await picture();
  await page.getByLabel('Skin').selectOption('pixel art');
  expect(await picture()).not.toEqual(smooth);
});

browserTest(
  'serve --watch shows an outside driver live, and cannot be steered from the page',
  async ({ page }) => {
    const { until, commands, read } = player(page);
    const server = spawn(process.execPath, [
      CLI,
      'serve',
      'meadow',
      '--port',
      '0',
      '--watch',
      '0',
      '--cpu',
      '1',
    ]);
    onTestFinished(() => void server.kill());
    let output = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (output += text));
    await expect.poll(() => output, { timeout: 20_000 }).toMatch(/http:\S+watch/);
    const client = createSocket('udp4');
    const port = Number(/udp:\S+:(\d+)/.exec(output)[1]);
    const driving = setInterval(() => client.send(JSON.stringify({ throttle: 0.4 }), port, '127.0.0.1'), 50);
    onTestFinished(() => {
      clearInterval(driving);
      client.close();
    });
    await page.goto(/http:\S+watch/.exec(output)[0]);
    await page.waitForSelector('body[data-ready]', { state: 'attached' });
    await until(({ car }) => car?.speed ?? 0).toBeGreaterThan(5);
    await page.keyboard.press('ArrowDown');
    expect((await commands()).filter(({ assist }) => assist)).toEqual([]);
    expect(await read(({ car, overlays }) => [car.manual.throttle, ...overlays])).toEqual([0.4, 'lidar']);
  },
);
