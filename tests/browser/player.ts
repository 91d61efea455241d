import { expect } from 'vitest';
import { packLink } from '../../src/ui/files/link.ts';

/** The address of a scenario, paused at its start. */
export const paused = (scenario) =>
  `#scene=${packLink(JSON.stringify({ version: 1, duration: 60, ...scenario, view: { tick: 0, ...scenario.view } }))}`;

/** Real mouse and keyboard input, aimed at places in the world. `read` looks at the page's workbench. */
export function player(page) {
  const read = (look, data) => page.evaluate(`(${look})(window.echelon.bench, ${JSON.stringify(data)})`);
  const screen = ([x, y]) => read(({ camera }, point) => camera.toScreen(point), { x, y });
  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const moveTo = async (place) => {
    const { x, y } = await screen(place);
    await page.mouse.move(x, y);
  };
  /** `meanwhile` runs before the button is let go. */
  const drag = async ([start, ...rest], { button = 'left', meanwhile } = {}) => {
    await moveTo(start);
    await page.mouse.down({ button });
    for (const place of rest) await moveTo(place);
    await meanwhile?.();
    await page.mouse.up({ button });
  };
  const until = (look, data) => expect.poll(() => read(look, data));
  return {
    read,
    screen,
    frames,
    moveTo,
    drag,
    until,
    click: (place, button = 'left') => drag([place], { button }),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    async holding(key, act) {
      await page.keyboard.down(key);
      await act();
      await page.keyboard.up(key);
    },
    /** Opens a drawer, waits for its panel to load, and ends the camera's glide to make room for it. */
    async drawer(name) {
      await page.getByRole('button', { name, exact: true }).click();
      await frames();
      await page.locator('.drawer > :not([hidden]) > :text-is("Loading…")').waitFor({ state: 'detached' });
      await read(({ cameraControl }) => cameraControl.update(Infinity));
    },
    /** Simulates so many seconds as fast as it can. */
    async skip(seconds) {
      await read(({ session, sim }, time) => session.seek(sim.tick + Math.round(time / sim.dt)), seconds);
      await until(({ session }) => session.goal).toBeUndefined();
    },
    /** The commands that have a time, as all that the user gives do. */
    commands: () =>
      read(({ session }) => session.document.source.commands?.filter((given) => 'time' in given) ?? []),
    bodies: (of) => read(({ session }, name) => session.run.bodies(name), of),
    selected: () => read(({ selectedIds }) => selectedIds.length),
    /** What the world looks like, without the panels. */
    async picture() {
      await frames();
      return page.screenshot({
        style: '#hud { visibility: hidden }',
        clip: { x: 250, y: 110, width: 440, height: 360 },
      });
    },
  };
}
