import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { workspace } from '../cli/echelon.ts';
import { RIVER } from '../formats/tiled-files.ts';
import { browserTest } from './harness.ts';
import { paused, player } from './player.ts';

const FIELD = { name: 'Field', map: { size: [80, 50] }, units: [{ name: 'blue', count: 9, at: [12, 20] }] };

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent('#world', 'drop', { dataTransfer });
}

browserTest('walls and bodies are made, moved and erased, with undo and redo', async ({ page, open }) => {
  const { drawer, press, drag, click, read, bodies, skip } = player(page);
  const walls = () => read(({ sim }) => sim.ground.terrain.obstacles.map(({ box }) => Math.round(box.minX)));
  const kinds = async () => (await bodies()).map(({ kind }) => kind[0]).join('');
  await open(paused(FIELD));
  await drawer('Make');
  await press('Wall');
  await drag([
    [30, 10],
    [34, 30],
  ]);
  await drag([
    [32, 20],
    [42, 20],
  ]);
  expect(await walls()).toEqual([40]);
  await click([42, 20], 'right');
  await press('Freehand');
  await drag([
    [60, 10],
    [70, 12],
    [66, 22],
  ]);
  expect(await walls()).toEqual([60]);
  for (const expected of [[], [40], [30]]) {
    await page.keyboard.press('Control+z');
    expect(await walls()).toEqual(expected);
  }
  await press('Redo');
  expect(await walls()).toEqual([40]);

  await press('Units');
  await page.getByLabel('Count').fill('2');
  await click([25, 35]);
  await press('Car');
  await drag([
    [55, 35],
    [55, 25],
  ]);
  await press('Ball');
  await click([60, 10]);
  expect(await kinds()).toBe(`${'u'.repeat(11)}cb`);
  await press('Erase');
  await click([55, 35]);
  expect(await kinds()).toBe(`${'u'.repeat(11)}b`);
  await press('Undo');
  expect((await bodies('car 1'))[0]).toMatchObject({ id: 11, heading: expect.closeTo(-Math.PI / 2, 2) });

  await press('Mouse ball');
  await drag(
    [
      [55, 10],
      [61, 10],
    ],
    { meanwhile: () => skip(0.2) },
  );
  expect((await bodies('ball 1'))[0].x).toBeGreaterThan(61);
  expect(await read(({ sim }) => sim.balls.mouse)).toBeNull();
});

browserTest(
  'a tile track with a bridge is laid, reshaped as a circuit, and raced at once',
  async ({ page, open }) => {
    const { drawer, press, drag, read, skip } = player(page);
    const track = () =>
      read(
        ({
          sim: {
            race: { track },
          },
        }) =>
          track && { length: Math.round(track.length), bridge: track.gates.some((gate) => gate.overhead) },
      );
    await open(paused({ map: { size: [192, 144] } }));
    await drawer('Make');
    await press('Tile track');
    const corners = [
      [1, 4],
      [1, 1],
      [5, 1],
      [5, 7],
      [9, 7],
      [9, 4],
      [3, 4],
    ];
    await drag(corners.map((tile) => tile.map((index) => 16 * index + 8)));
    const tiles = await track();
    expect(tiles).toEqual({ length: Math.round(22 * 16 + 6 * 4 * Math.PI), bridge: true });
    await skip(25);
    expect(await read(({ sim }) => sim.race.standings[0].timing.laps.length)).toBeGreaterThan(0);

    await press('Undo');
    expect(await track()).toBeNull();
    await press('Circuit');
    const top = await read(({ camera }) => [camera.x, camera.y - camera.height * camera.pixel * 0.27]);
    await drag([top, [top[0], top[1] + 15]]);
    expect(await read(({ sim }) => sim.setup.track.centre[0][1])).toBeCloseTo(top[1] + 15, 0);
    await skip(2);
    expect(await read(({ car }) => car.speed)).toBeGreaterThan(5);
  },
);

browserTest(
  'maps, tracks and scenarios open, and a bad file leaves the scene untouched',
  async ({ page, open }) => {
    const { until, read } = player(page);
    const map = `type octile\nheight 12\nwidth 12\nmap\n${'...........@\n'.repeat(12)}`;
    const scenario = JSON.stringify({
      version: 1,
      duration: 5,
      map: { file: 'maps/yard.map' },
      view: { tick: 30 },
    });
    const ring = Array.from(
      { length: 40 },
      (_, at) => `${80 * Math.cos(at * 0.157)},${80 * Math.sin(at * 0.157)},6,6`,
    );
    await open(paused(FIELD));
    const before = await read(({ sim }) => sim.hash());
    for (const [name, text, cause] of [
      ['typo.json', '{"version": 1,\n"duration": 5, "unit": []}', /typo\.json: line 2.*unit/],
      ['cut.map', map.slice(0, -20), /cut\.map: .*line/],
      ['open.json', '[1, 0, 0, 0, 0, 3, 0]', /open\.json: .*does not close/],
      ['<img src=x>.csv', 'x,y\n1,2', /<img src=x>\.csv: /],
      ['alone.json', scenario, /yard\.map is needed too/],
    ]) {
      await drop(page, { [name]: text });
      await expect.poll(() => page.getByRole('alert').innerText()).toMatch(cause);
      expect(await read(({ session, sim }) => [session.scenario.name, sim.hash()])).toEqual([
        'Field',
        before,
      ]);
    }
    await drop(page, { 'yard.map': map, 'both.json': scenario });
    await until(({ sim, pace }) => [sim.ground.terrain.bounds.maxX, sim.tick, pace.paused]).toEqual([
      12,
      30,
      true,
    ]);
    await drop(page, { 'yard.map': map });
    await until(({ selectedIds }) => selectedIds.length).toBeGreaterThan(9);
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Open', exact: true }).click();
    await (
      await chooser
    ).setFiles({ name: 'Ring.csv', mimeType: 'text/csv', buffer: Buffer.from(ring.join('\n')) });
    await until(({ sim }) => [sim.race.track?.name, sim.race.cars.length]).toEqual(['Ring', 6]);
  },
);

browserTest(
  'play is saved as a test that passes, shared as a link, and kept through a reload and other links',
  async ({ page, open }) => {
    const { drag, skip, press, read, commands, until } = player(page);
    await open(paused(FIELD));
    await drag([
      [6, 14],
      [18, 26],
    ]);
    await skip(0.5);
    await drag(
      [
        [40, 20],
        [52, 20],
      ],
      { button: 'right' },
    );
    await skip(20);
    const [hash, played] = [await read(({ sim }) => sim.hash()), await commands()];

    const download = page.waitForEvent('download');
    await press('Save');
    const text = readFileSync(await (await download).path(), 'utf8');
    expect(JSON.parse(text).expect).toContainEqual({ metric: 'arrived', of: 'blue', atLeast: 1, at: 20.5 });
    const folder = workspace({ 'field.json': text });
    expect((await folder.echelon('run', 'field.json')).status).toBe(0);
    const { status, stdout } = await folder.echelon('replay', 'field.json', '--json');
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { passed: true, hash }]);

    await press('Share');
    await expect.poll(() => page.getByRole('alert').innerText()).toContain('clipboard');
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.reload();
    await page.waitForSelector('body[data-ready]', { state: 'attached' });
    expect(await commands()).toEqual(played);

    await open(`${link.slice(0, -30)}`);
    await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/Link: /);
    await open(link);
    await until(({ session }) => session.scenario.commands).toMatchObject(played);
    await page.keyboard.press('g');
    await page.locator('.saved').getByText('Field').click();
    await expect.poll(commands).toEqual(played);
  },
  { permissions: ['clipboard-read', 'clipboard-write'] },
);

browserTest(
  'the track tools step back from a followed car, to where a track can be drawn',
  async ({ page, open }) => {
    const { drawer, press, until } = player(page);
    await open(paused({ track: 'meadow', cars: [{ count: 1 }], view: { follow: 0 } }));
    await drawer('Make');
    const showsTrack = ({ camera: { visible }, sim }) =>
      sim.race.track.gates.every(
        ({ left: { x, y } }) => x > visible.minX && x < visible.maxX && y > visible.minY && y < visible.maxY,
      );
    for (const tool of ['Tile track', 'Circuit']) {
      await until(showsTrack).toBe(false);
      await press(tool);
      await until(showsTrack).toBe(true);
      await page.keyboard.press('f');
    }
  },
);

browserTest(
  'a Tiled map is dropped, and gains a road, a link, a gate and boats, all kept without its files',
  async ({ page, open }) => {
    const { drawer, press, drag, click, read, until } = player(page);
    const choose = (name, option) => page.getByRole('combobox', { name }).selectOption(option);
    const ground = () =>
      read(({ sim: { ground } }) => ({
        surfaces: [ground.surfaceAt(7.5, 5), ground.surfaceAt(7.5, 7)],
        factors: ground.surfaces,
        links: ground.links.length,
        gates: ground.terrain.obstacles.map(({ openTo }) => openTo),
      }));
    const { 'maps/river.tmx': map, 'tiles/land.tsx': tileset } = RIVER;
    await open(paused(FIELD));
    await drop(page, { 'river.tmx': map });
    await page.getByRole('alert').getByText('land.tsx is needed too').waitFor();
    await drop(page, { 'land.png': '\0', 'land.tsx': tileset, 'river.tmx': map });
    await until(({ session }) => session.scenario.name).toBe('river.tmx');
    await read(({ pace }) => (pace.paused = true));
    const bare = await ground();

    await drawer('Make');
    await press('Surface');
    await page.getByRole('spinbutton', { name: 'Width' }).fill('1');
    await drag([
      [6, 5],
      [9, 5],
    ]);
    await press('Link');
    await drag([
      [3, 2],
      [6, 2],
    ]);
    await press('Gate');
    await drag([
      [4.2, 5.8],
      [4.8, 7.9],
    ]);
    await choose('Team', 'orange cross');
    await click([4.5, 7]);
    await press('Units');
    await page.getByLabel('Count').fill('1');
    await choose('Kind', 'boat');
    await click([9, 7]);
    const built = {
      surfaces: ['road', 'water'],
      factors: expect.objectContaining({ water: 0, road: 1.6 }),
      links: 1,
      gates: [[0, 1]],
    };
    expect(await ground()).toEqual(built);
    expect(await read(({ session }) => Math.floor(session.run.bodies().at(-1).x))).toBe(7);

    await page.reload();
    await page.waitForSelector('body[data-ready]', { state: 'attached' });
    expect(await ground()).toEqual(built);
    await drawer('Make');
    await press('Erase');
    for (const place of [
      [6, 2],
      [4.5, 7],
      [8.7, 5],
    ])
      await click(place);
    expect(await ground()).toEqual(bare);
    for (let step = 0; step < 8; step++) await press('Undo');
    expect(await ground()).toEqual(bare);
  },
);
