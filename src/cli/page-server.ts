import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { InputError } from '../world/input-error.ts';
import { packagePath } from './scenario-files.ts';

const LOOPBACK = '127.0.0.1';

/**
 * Serves the built page on loopback, and `routes` by their exact paths. Port 0 takes any free port.
 * No request ever names a file: the page's files are listed once, at the start.
 */
export async function servePage(
  port: number,
  routes: Record<string, RequestListener> = {},
): Promise<{ url: string; server: Server }> {
  const folder = packagePath('dist', 'page');
  if (!existsSync(folder)) throw new InputError('the page is not built; run "npm run build" first');
  const serveFile = sirv(folder, { etag: true });

  const server = createServer((request, response) => {
    // Another site can point its own name at this machine, but it cannot send our name as the host.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(request.headers.host ?? '')) response.writeHead(403).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
    else {
      const [path] = request.url!.split('?');
      (Object.hasOwn(routes, path) ? routes[path] : serveFile)(request, response);
    }
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`port ${port}: ${error.code === 'EADDRINUSE' ? 'already in use' : error.message}`);
  });
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`, server };
}
