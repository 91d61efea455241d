// Runs every built-in scenario in Firefox and in Node, and compares the final hashes.
// Playwright cannot drive a stock Firefox, so the page does the work and posts its result.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { build } from 'vite';
import { catalogue, loadScenario } from '../src/cli/scenario-files.ts';
import { ScenarioRun } from '../src/index.ts';

const PAGE = `<script type="module">
  const run = async () => {
    const { ScenarioRun } = await import('/engine.js');
    const scenarios = await (await fetch('/scenarios')).json();
    return { browser: navigator.userAgent, hashes: scenarios.map((data) => new ScenarioRun(data).finish().sim.hash()) };
  };
  fetch('/result', { method: 'POST', body: JSON.stringify(await run().catch((error) => ({ browser: String(error), hashes: [] }))) });
</script>`;

const folder = mkdtempSync(join(tmpdir(), 'echelon-firefox-'));
const lib = { entry: 'src/index.ts', formats: ['es' as const], fileName: () => 'engine.js' };
await build({ configFile: false, logLevel: 'warn', build: { outDir: folder, emptyOutDir: true, lib } });
const names = [...catalogue().keys()];
const scenarios = [...catalogue().values()].map((file) => ({ ...loadScenario(file), expect: [] }));
const files: Record<string, [type: string, body: string]> = {
  '/': ['text/html', PAGE],
  '/engine.js': ['text/javascript', readFileSync(join(folder, 'engine.js'), 'utf8')],
  '/scenarios': ['application/json', JSON.stringify(scenarios)],
};

const server = createServer(async (request, response) => {
  if (request.url === '/result') server.emit('result', await json(request));
  const [type, body] = files[request.url!] ?? ['text/plain', ''];
  response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;

// Firefox's own background requests go to this server as their proxy, and no further.
const preferences = {
  'dom.max_script_run_time': 0,
  'network.dns.disabled': true,
  'network.proxy.type': 1,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
};
const settings = Object.entries(preferences).map(
  (pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});`,
);
writeFileSync(join(folder, 'user.js'), settings.join('\n'));
const options = ['--headless', '--no-remote', '--profile', folder, `http://127.0.0.1:${port}/`];
const firefox = spawn(process.env.FIREFOX_PATH ?? 'firefox', options, { stdio: 'ignore' });
const closed = once(firefox, 'exit');

try {
  const quit = closed.then(() => Promise.reject(new Error('Firefox quit before it answered')));
  const [{ browser, hashes }] = await Promise.race([once(server, 'result'), quit]);
  const different = names.filter(
    (_, index) => new ScenarioRun(scenarios[index]).finish().sim.hash() !== hashes[index],
  );
  console.log(
    `${browser}\n${names.length - different.length} of ${names.length} hashes agree with Node ${process.version}`,
  );
  for (const name of different) console.log(`differs: ${name}`);
  process.exitCode = different.length > 0 ? 1 : 0;
} finally {
  firefox.kill();
  server.close().closeAllConnections();
  await closed.finally(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
}
