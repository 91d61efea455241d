import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { Simulation } from '../../src/index.ts';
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

browserTest('the arrow keys take over the chosen car, and Esc hands it back', async ({ page, open }) => {
  const { skip, read, holding } = player(page);
  await open(SPRINT);
  await page.getByRole('region', { name: 'Standings' }).getByText('Bold').click();
  await holding('ArrowUp', () => skip(1.6));
  const [mine, other] = await read(({ car, sim }) => [car, sim.race.cars[0]]);
  expect([mine.id, other.manual, mine.manual.throttle]).toEqual([1, null, 0]);
  expect(mine.speed).toBeGreaterThan(10);
  expect(await read(({ cameraControl }) => cameraControl.following)).toBe(true);
  await holding('ArrowLeft', () => skip(0.2));
  expect(await read(({ car }) => car.heading)).toBeLessThan(mine.heading - 0.05);
  await page.keyboard.press('Escape');
  expect(await read(({ car }) => car.manual)).toBeNull();
});

browserTest('a gamepad drives the chosen car, and lets go when it is unplugged', async ({ page, open }) => {
  const { skip, read, until, frames } = player(page);
  // Chromium cannot be given a gamepad, so this stands in for one at `navigator.getGamepads`.
  const plug = (pad) =>
    page.evaluate((state) => {
      const buttons = Array.from({ length: 17 }, (_, index) => {
        const value = state?.buttons?.[index] ?? 0;
        return { value, pressed: value > 0, touched: value > 0 };
      });
      const idle = { index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0] };
      const rest = { ...idle, buttons: buttons.map(() => ({ value: 0, pressed: false, touched: false })) };
      const used = state && { ...idle, index: 2, axes: [state.stick ?? 0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [rest, null, used, null];
    }, pad);
  await open(SPRINT);
  await plug({ stick: 0.3 });
  await frames();
  expect(await read(({ car }) => car.manual)).toBeNull();
  await plug({ stick: 0.05, buttons: { 7: 0.8 } });
  await until(({ car }) => car.manual).toMatchObject({ throttle: 0.8, steer: 0 });
  await skip(1.6);
  const { speed, heading } = await read(({ car }) => car);
  expect(speed).toBeGreaterThan(8);
  await plug({ stick: -0.5, buttons: { 1: 1 } });
  await until(({ car }) => car.manual).toMatchObject({ throttle: 0, brake: 1 });
  await skip(0.2);
  expect(await read(({ car }) => car.speed)).toBeLessThan(speed - 3);
  expect(await read(({ car }) => car.heading)).toBeLessThan(heading - 0.05);
  await plug(null);
  await until(({ car }) => car.manual).toMatchObject({ throttle: 0, brake: 0, steer: 0 });
});

browserTest('a race is set up from the keyboard, and a skin is chosen', async ({ page, open }) => {
  const { read, picture } = player(page);
  await open(SPRINT);
  await page.getByRole('button', { name: 'Race', exact: true }).press('Enter');
  await page.getByRole('combobox', { name: 'Track' }).selectOption('meadow');
  await page.getByLabel('Drivers').selectOption('one of each');
  const cars = page.getByRole('spinbutton', { name: 'Cars' });
  const room = Number(await cars.getAttribute('max'));
  const start = (count) => new Simulation({ track: 'meadow', cars: [{ count, model: 'bicycle' }] });
  expect(start(room).race.cars).toHaveLength(room);
  expect(() => start(room + 1)).toThrow(/room/);
  await cars.fill('3');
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
    server.kill('SIGINT');
    await once(server, 'exit');
    await until(({ notice }) => notice?.text).toMatch(/^The race is over/);
  },
);
