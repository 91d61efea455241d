// The built page in Chromium. Script time is the main thread's CPU time, so software WebGL does not count.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import tenThousand from '../scenarios/gallery/ten-thousand.json' with { type: 'json' };
import { packLink } from '../src/ui/files/link.ts';
import { findBrowser, launchBrowser, servePage } from '../tests/browser/chromium.ts';
import { player } from '../tests/browser/player.ts';
import { median, target } from './measure.ts';

const executable = findBrowser();
if (!executable) {
  console.log('Skipped: no Chromium or Chrome was found. Install one, or set CHROME_PATH.');
  process.exit(0);
}

const site = await servePage();
const entry = readFileSync(join(site.folder, 'index.html'), 'utf8');
const firstFiles = ['index.html', ...(entry.match(/assets\/[\w.-]+/g) ?? [])];
const zipped = firstFiles.reduce(
  (sum, name) => sum + gzipSync(readFileSync(join(site.folder, name))).length,
  0,
);
target("the page's first load, gzipped, kB", zipped / 1000, { atMost: 500 });

const browser = await launchBrowser(executable);
const page = await browser.newPage({ viewport: { width: 1024, height: 640 } });
const devtools = await page.context().newCDPSession(page);
const { read, moveTo, frames } = player(page);
/** Runs statements in the page. They are text, because the loader rewrites functions to use helpers that the page lacks. */
const inPage = <Result>(code: string): Promise<Result> =>
  page.evaluate(`(async () => { const { bench, engine, library } = echelon; ${code} })()`);

async function metric(name: string): Promise<number> {
  const { metrics } = await devtools.send('Performance.getMetrics');
  return metrics.find((entry) => entry.name === name)!.value;
}

/** Script milliseconds in a frame that holds exactly one tick, as every frame does at 60 Hz. */
async function frameCost(count: number): Promise<number> {
  const before = await metric('ScriptDuration');
  await inPage(`await new Promise((done) => {
    let left = ${count};
    const next = () => left-- > 0 ? (bench.session.step(), requestAnimationFrame(next)) : done();
    requestAnimationFrame(next);
  })`);
  return (((await metric('ScriptDuration')) - before) * 1000) / count;
}

async function medianFrameCost(): Promise<number> {
  return median([await frameCost(40), await frameCost(40), await frameCost(40)]);
}

/** Frames from letting go of the button until the first that shows a unit of a resting group on the move. */
async function orderDelay(): Promise<number> {
  await inPage(
    `await library.openShipped('shapes'); bench.session.seek(1200); bench.session.travel(Infinity)`,
  );
  await moveTo([50, 27]);
  await page.mouse.down({ button: 'right' });
  await inPage(`window.delay = new Promise((done) => addEventListener('pointerup', () => {
    let count = 0;
    const counting = engine.on('postframe', () => {
      count++;
      if (bench.session.run.measure({ metric: 'speed', of: 'line' }) > 0) done(count), counting.close();
    });
  }, { once: true }))`);
  await page.mouse.up({ button: 'right' });
  return inPage('return window.delay');
}

/** Milliseconds from moving the timeline to the end of the frame that shows that moment. */
function scrub(share: number): Promise<number> {
  return inPage(`const slider = document.querySelector('[aria-label=Timeline]');
    const start = performance.now();
    slider.value = Math.round(${share} * bench.session.furthest);
    slider.dispatchEvent(new Event('input'));
    await new Promise((done) => {
      const waiting = engine.on('postframe', () => bench.session.goal === undefined && (done(), waiting.close()));
    });
    return performance.now() - start`);
}

/** The gallery's ten thousand, three times over, paused once all are on the march. */
function thirtyThousand(): string {
  const { map, units, commands } = tenThousand;
  const [width, height] = map.size;
  const thrice = <Item>(items: Item[], copy: (item: Item, band: number) => object): object[] =>
    [0, 1, 2].flatMap((band) => items.map((item) => copy(item, band)));
  const shifted = (points: number[][], band: number) => points.map(([x, y]) => [x, y + band * height]);
  return JSON.stringify({
    version: 1,
    duration: 60,
    map: {
      size: [width, 3 * height],
      obstacles: thrice(map.obstacles, ({ polygon }, band) => ({ polygon: shifted(polygon, band) })),
    },
    units: thrice(units, (set, band) => ({
      ...set,
      name: `${set.name}.${band}`,
      at: shifted([set.at], band)[0],
    })),
    commands: thrice(commands, (order, band) => ({
      ...order,
      units: `${order.units}.${band}`,
      points: shifted(order.points, band),
    })),
    view: { tick: 240 },
  });
}

/** A frame of under 16.7 ms with a tick in it keeps real time, if the browser can draw that fast. */
async function thirtyThousandMarching(): Promise<void> {
  await page.goto('about:blank');
  await page.goto(`${site.url}#scene=${packLink(thirtyThousand())}`);
  await page.waitForFunction('window.echelon && echelon.bench.session.goal === undefined', null, {
    timeout: 0,
  });
  target('30,000 units marching, whole map in view: script ms a frame', await medianFrameCost(), {
    atMost: 16,
  });
  await page.keyboard.press('Control+a');
  await moveTo(await read(({ sim: { army } }) => [army.units.x[0], army.units.y[0]]));
  target('the same, all selected, with the pointer among them', await medianFrameCost(), { atMost: 16 });
  const [speed, rate] = await inPage<number[]>(`const [start, tick] = [performance.now(), bench.sim.tick];
    bench.pace.paused = false;
    for (let frame = 0; frame < 40; frame++) await new Promise(requestAnimationFrame);
    bench.pace.paused = true;
    const seconds = (performance.now() - start) / 1000;
    return [((bench.sim.tick - tick) * bench.sim.dt) / seconds, 40 / seconds]`);
  console.log(
    `       left to play, with drawing in software: ${speed.toFixed(2)} of real time, at ${rate.toFixed(0)} frames a second`,
  );
}

async function heapAfter(changes: number): Promise<number> {
  const scenes = ['parade', 'grand-prix', 'billiards', 'shared-path', 'tile-track'];
  for (let change = 0; change < changes; change++) {
    await inPage(`await library.openShipped('${scenes[change % scenes.length]}'); bench.drawer = 'tune'`);
    await frames();
  }
  await inPage('bench.pace.paused = true; await new Promise((done) => setTimeout(done, 300))');
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await devtools.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize) / 1e6;
}

try {
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.goto(`${site.url}?scene=ten-thousand&tick=240`);
  await page.waitForFunction('window.echelon && echelon.bench.session.goal === undefined');
  target('10,000 units marching, whole map in view: script ms a frame', await medianFrameCost(), {
    atMost: 12,
  });
  await page.keyboard.press('Control+a');
  await read(({ camera }) => camera.zoomAt({ x: 250, y: 320 }, 3));
  target('the same, all selected and close enough to show their facing', await medianFrameCost(), {
    atMost: 12,
  });

  await inPage(
    'bench.cameraControl.overview(); bench.cameraControl.update(Infinity); bench.session.seek(1200); bench.session.travel(Infinity)',
  );
  const scrubs = [];
  const scrubScripts = [];
  for (const share of [0.13, 0.91, 0.42, 0.05, 0.77, 0.58, 0.29]) {
    await frames();
    const start = await metric('ScriptDuration');
    scrubs.push(await scrub(share));
    scrubScripts.push(((await metric('ScriptDuration')) - start) * 1000);
  }
  const script = Math.max(...scrubScripts).toFixed(0);
  target(
    `slowest scrub over 20 s of 10,000 units (script takes at most ${script}), ms`,
    Math.max(...scrubs),
    {
      atMost: 200,
    },
  );

  const before = await metric('ScriptDuration');
  await inPage(`Object.assign(bench.pace, { paused: false, speed: 16 });
    for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    bench.pace.paused = true`);
  target(
    '10,000 units asked for 16 times speed: script ms a frame',
    (((await metric('ScriptDuration')) - before) * 1000) / 30,
    { atMost: 50 },
  );

  target('frames until an order moves a unit', await orderDelay(), { atMost: 2 });
  const warm = await heapAfter(15);
  target(`heap growth over 50 scene changes, from ${warm.toFixed(1)} MB, MB`, (await heapAfter(50)) - warm, {
    atMost: 2,
  });
  await thirtyThousandMarching();
} finally {
  await browser.close();
  await site.close();
}
