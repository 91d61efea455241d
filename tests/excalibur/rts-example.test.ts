import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { browserTest } from '../browser/harness.ts';
import { workspace } from '../cli/echelon.ts';

browserTest('the example game is played with a real mouse', async ({ page }) => {
  const config = {
    root: 'examples/rts',
    configFile: false,
    logLevel: 'error',
    build: { outDir: workspace().folder },
  };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForSelector('#status:has-text("Left-drag")');

  const canvas = await page.locator('canvas').boundingBox();
  const drag = async (button, [fromX, fromY], [toX, toY]) => {
    await page.mouse.move(canvas.x + fromX, canvas.y + fromY);
    await page.mouse.down({ button });
    await page.mouse.move(canvas.x + toX, canvas.y + toY, { steps: 4 });
    await page.mouse.up({ button });
  };
  // The box takes the top two rows of four, and reaches over the guards, who are not ours to select.
  await drag('left', [60, 170], [900, 245]);
  await drag('right', [280, 100], [280, 320]);
  await page.waitForSelector('#status:has-text("in position")', { timeout: 60_000 });
  expect(await page.textContent('#status')).toBe('8 soldiers are in position.');
});
