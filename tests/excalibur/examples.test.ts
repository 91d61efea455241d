import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { browserTest } from '../browser/harness.ts';
import { workspace } from '../cli/echelon.ts';

async function openExample(page, name) {
  const config = {
    root: `examples/${name}`,
    configFile: false,
    logLevel: 'error',
    build: { outDir: workspace().folder },
  };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  await page.goto(server.resolvedUrls.local[0]);
}

browserTest('the example racer is played with real keys', async ({ page }) => {
  await openExample(page, 'racer');
  await page.keyboard.down('ArrowDown');
  await page.waitForSelector('#status:has-text("Position 5 of 5. Wrong way!")', { timeout: 100_000 });
  await page.keyboard.press('Enter');
  await page.waitForSelector('#status:has-text("Starting in")');
});

browserTest('the example RTS is played with a real mouse, and won', async ({ page }) => {
  await openExample(page, 'rts');
  await page.waitForSelector('#status:has-text("gold")');
  const read = (look) => page.evaluate(`(${look})(window.skirmish)`);
  const skip = (seconds) => page.evaluate(`skirmish.formations.step(${60 * seconds})`);
  const canvas = await page.locator('canvas').boundingBox();
  const drag = async (button, [fromX, fromY], [toX, toY] = [fromX, fromY]) => {
    await page.mouse.move(canvas.x + fromX, canvas.y + fromY);
    await page.mouse.down({ button });
    await page.mouse.move(canvas.x + toX, canvas.y + toY);
    await page.mouse.up({ button });
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  };
  const order = () =>
    read(({ formations: { sim }, controls }) => {
      const row = sim.army.units.id.findIndex((id) => sim.entityOf(id) === controls.selected[0]);
      return sim.army.orderOf(row);
    });

  // A tank costs more than there is, until the workers have brought some in.
  await skip(6);
  await page.getByRole('button', { name: /tank/ }).click();
  await skip(3);
  // Both drags end off the canvas. The box reaches over the guards, who are not ours to select.
  await drag('left', [190, 530], [1000, -20]);
  expect(await read(({ controls }) => controls.selected.map(({ team }) => team))).toEqual([0, 0, 0, 0, 0]);
  await drag('right', [280, 450], [280, 560]);
  expect(await order()).toMatchObject({ do: 'move', formation: { width: expect.closeTo(110, 0) } });
  await page.keyboard.press('a');
  await expect.poll(() => read(({ controls }) => controls.isAttackArmed)).toBe(true);
  await drag('left', [500, 400]);
  expect(await order()).toMatchObject({ do: 'move', engage: { sight: 115 } });
  await drag('right', [850, 200]);
  expect(await order()).toMatchObject({ do: 'approach', target: [expect.any(Number)] });

  // A whole game takes minutes, so the keep is left alone and nearly razed.
  await read((game) => {
    for (const piece of game.pieces(1)) if (piece !== game.lair) piece.kill();
    game.lair.health = 30;
  });
  await drag('right', [900, 100]);
  await skip(15);
  await page.waitForSelector('#status:has-text("You win")');
});
