import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { ScenarioRun } from '../../src/index.ts';
import { browserTest } from '../browser/harness.ts';
import { march } from '../scenario/samples.ts';
import { workspace } from './echelon.ts';

test('serves the page and the one file, on loopback, and nothing else', async () => {
  const { echelon } = workspace({ 'a.json': march({ name: 'Mine' }), 'private.json': '{}' });
  const [line] = await once(echelon('open', 'a.json', '--port', '0', '--tick', '30').child.stdout, 'data');
  const { hostname, port, search } = new URL(line);
  expect([hostname, search]).toEqual(['127.0.0.1', '?open=opened.json&tick=30']);

  // Unlike fetch, this sends paths exactly as they are written.
  const statusOf = async (path, options) => {
    const [response] = await once(request({ hostname, port, path, ...options }).end(), 'response');
    return response.resume().statusCode;
  };
  expect(await (await fetch(new URL('opened.json', line))).json()).toMatchObject({ name: 'Mine' });
  for (const path of [
    '/private.json',
    '/a.json',
    '/../cli.js',
    '/%2e%2e/cli.js',
    '/..%2f..%2fpackage.json',
    '/%',
    '/constructor',
  ])
    expect(await statusOf(path), path).toBe(404);
  expect(await statusOf('/opened.json', { headers: { host: 'elsewhere.example' } })).toBe(403);
  expect(await statusOf('/opened.json', { method: 'PUT' })).toBe(405);
  expect(await statusOf(`/${search}`)).toBe(200);
  expect(await echelon('open', '--port', port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already in use'),
  });
});

browserTest('the recording of a failure opens in the page at its tick, and stays there', async ({ page }) => {
  const { echelon } = workspace({ 'a.json': march({ expect: [{ metric: 'arrived', atLeast: 1, by: 2 }] }) });
  await echelon('run', 'a.json', '--failures', '.');
  const [address] = await once(echelon('open', 'a.recording.json', '--port', '0').child.stdout, 'data');
  await page.goto(address);
  await page.waitForFunction(() => window.echelon?.bench.session.sim.tick >= 120);
  await page.waitForTimeout(300);
  const shown = await page.evaluate(() => window.echelon.bench.session.sim.hash());
  expect(shown).toBe(new ScenarioRun(march()).advance(2).sim.hash());
});

test('refuses a bad file before serving anything', async () => {
  const { status, stderr } = await workspace({ 'a.map': 'type octile\nheight two' }).echelon('open', 'a.map');
  expect(stderr).toContain('a.map: line ');
  expect(status).toBe(2);
});
