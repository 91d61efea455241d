// Records the README's animation from the page, tick by tick. It needs Chromium or Chrome, and ffmpeg.
import { execFileSync } from 'node:child_process';
import parade from '../scenarios/gallery/parade.json' with { type: 'json' };
import { findBrowser, launchBrowser, servePage } from '../tests/browser/chromium.ts';
import { paused, player } from '../tests/browser/player.ts';

const OUTPUT = 'docs/images/demo.gif';
const FRAMES_A_SECOND = 16;
const POINTER = `<svg style="position:fixed;z-index:9;pointer-events:none;left:-99px" width="20" height="24">
  <path d="M1 1v19l5-5 4 8 3-1.5-4-8h7z" fill="white" stroke="black" /></svg>`;

const [browser, site] = await Promise.all([launchBrowser(findBrowser()), servePage()]);
const page = await browser.newPage({ viewport: { width: 920, height: 480 } });
const { read, moveTo, frames } = player(page);
const pictures: Buffer[] = [];

/** Opens a paused scene, with `look` in view. A screenshot has no pointer, so one is drawn. */
async function open(address: string, look: number[]): Promise<void> {
  await page.goto(`${site.url}${address}`);
  await page.waitForFunction('window.echelon && echelon.bench.session.goal === undefined');
  await page.addStyleTag({ content: '.hint, .tally, .minimap, .orders { display: none }' });
  await page.evaluate(`{
    document.body.insertAdjacentHTML('beforeend', ${JSON.stringify(POINTER)});
    const { style } = document.body.lastElementChild;
    addEventListener('pointermove', ({ x, y }) => Object.assign(style, { left: x + 'px', top: y + 'px' }));
  }`);
  await read(({ cameraControl }, box) => cameraControl.begin({ look: box }), look);
}

async function film(count: number, ticksEach: number): Promise<void> {
  for (let frame = 0; frame < count; frame++) {
    await read((bench, ticks) => {
      for (let tick = 0; tick < ticks; tick++) bench.stepBy(1);
    }, ticksEach);
    await frames();
    pictures.push(await page.screenshot());
  }
}

async function drag(
  button: 'left' | 'right',
  count: number,
  way: (share: number) => number[],
): Promise<void> {
  await moveTo(way(0));
  await page.mouse.down({ button });
  for (let step = 1; step <= count; step++) {
    await moveTo(way(step / count));
    await film(1, 4);
  }
  await film(3, 4);
  await page.mouse.up({ button });
}

try {
  await open(
    paused({ name: parade.name, map: parade.map, units: [{ count: 36, at: [36, 26] }] }),
    [26, 14, 68, 24],
  );
  await drag('left', 5, (share) => [29 + 14 * share, 19 + 14 * share]);
  await read(({ orders }) => (orders.shape = 'curve'));
  await drag('right', 14, (share) => [72 + 3 * Math.sin(2 * Math.PI * share), 14 + 24 * share]);
  await film(44, 28);

  await open('?scene=gallery/battle&tick=300', [28, 18, 46, 20]);
  await film(22, 10);
  // The front stands until the first wave falls.
  await film(1, 490);
  await film(18, 12);

  await open('?scene=gallery/grand-prix&tick=990', [570, 130, 66, 34]);
  await film(44, 5);
} finally {
  await browser.close();
  await site.close();
}

const palette = 'split[a][b];[a]palettegen=max_colors=80[p];[b][p]paletteuse=dither=none';
execFileSync(
  'ffmpeg',
  ['-y', '-v', 'error', '-f', 'image2pipe', '-r', `${FRAMES_A_SECOND}`, '-i', '-', '-vf', palette, OUTPUT],
  { input: Buffer.concat(pictures) },
);
