import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { jsonProtocol } from '../formats/protocols/json.ts';
import { scrProtocol } from '../formats/protocols/scr.ts';
import { Recorder } from '../scenario/recorder.ts';
import { scenarioText } from '../scenario/write.ts';
import { Simulation } from '../sim/simulation.ts';
import type { CarModel } from '../vehicles/specs.ts';
import { InputError, within } from '../world/input-error.ts';
import { OutputFile, refuseToOverwrite } from './files.ts';
import { servePage } from './page-server.ts';
import { onInterrupt, printable } from './progress.ts';
import { cpuField, driverModules, type FieldOptions, readTrack } from './race-field.ts';
import { resultsOf, resultsTable } from './race-results.ts';
import { ServedRace } from './serve-host.ts';
import { Broadcast } from './serve-watch.ts';

interface ServeOptions extends FieldOptions {
  protocol: 'json' | 'scr';
  port: number;
  host: string;
  lockstep?: boolean;
  outside: number;
  cpu: number;
  laps?: number;
  model: CarModel;
  fov?: number;
  rays?: number;
  tickRate?: number;
  timeout: number;
  timeLimit?: number;
  endOnHit?: boolean;
  watch?: true | number;
}

const PROTOCOLS = { json: jsonProtocol, scr: scrProtocol };
/** How often lockstep looks for clients that have gone silent. */
const LOCKSTEP_CHECK_MS = 50;
/** After a longer stall the race carries on from where it was, and does not rush to catch up. */
const MOST_LAG_MS = 100;

const log = (message: string): void => console.error(printable(message));

export async function serveCommand(file: string, options: ServeOptions): Promise<void> {
  const { model, fov, rays, noise, laps, walls, record, watch, lockstep = false } = options;
  const protocol = PROTOCOLS[options.protocol];
  const tickRate = options.tickRate ?? protocol.tickRate;
  refuseToOverwrite([file, ...driverModules(options)], [record]);
  if (watch !== undefined && driverModules(options).length > 0) {
    throw new InputError('--watch cannot show a driver module, because the page runs no code of yours');
  }
  const track = readTrack(file);
  const field = await cpuField(options.cpu, model, options);
  const lidars = { front: { fov, rays }, left: { fov, rays }, right: { fov, rays } };
  const cars = [
    { name: 'outside', count: options.outside, model, manual: true, sensors: { noise, lidars } },
    ...field.cars,
  ];

  const recordFile = record === undefined ? undefined : new OutputFile(record);
  const broadcast = watch === undefined ? undefined : new Broadcast();
  let recorder: Recorder | undefined;
  let seed = options.seed;
  const { promise: ended, resolve: end } = deferred();
  const host: ServedRace = new ServedRace({
    protocol,
    lockstep,
    timeoutMs: options.timeout * 1000,
    seconds: options.timeLimit,
    endOnHit: options.endOnHit,
    log,
    begin(newSeed = seed) {
      seed = newSeed;
      const sim = within(
        file,
        () => new Simulation({ seed, tickRate, track, cars, race: { laps, walls } }, field.extensions),
      );
      recorder = recordFile && new Recorder(sim);
      broadcast?.follow(sim);
      return sim;
    },
    onFinish: end,
  });

  const sockets: Socket[] = [];
  const page = broadcast && (await servePage(watch === true ? 0 : watch!, { '/watch': broadcast.route }));
  const stopListening = onInterrupt(end);
  const stopClock = every(lockstep ? LOCKSTEP_CHECK_MS : 1000 / tickRate, () =>
    host.advance(performance.now()),
  );
  try {
    const ports = protocol.portForEachCar ? options.outside : 1;
    for (let index = 0; index < ports; index++) {
      const port = options.port === 0 ? 0 : options.port + index;
      sockets.push(await listen(host, options.host, port, protocol.portForEachCar ? index : undefined));
    }
    for (const socket of sockets)
      log(`Listening for ${options.protocol} on udp://${options.host}:${socket.address().port}`);
    if (page) log(`Watch at ${page.url}?watch`);
    await ended;
    host.close();
    // A datagram leaves only once its address has been looked up, which takes a turn of the event loop.
    await setImmediate();
  } finally {
    stopClock();
    stopListening();
    for (const socket of sockets) socket.close();
    broadcast?.close();
    page?.server.close();
  }

  if (host.sim.tick > 0) {
    recordFile?.write(scenarioText(recorder!.scenario(host.sim.race.track!.name)));
    recordFile?.commit();
  }
  const { dropped } = host;
  const results = resultsOf(host.sim);
  const drops = Object.entries(dropped).map(([reason, count]) => `${count} ${reason}`);
  console.log(
    options.json
      ? JSON.stringify({ ...results, dropped })
      : `${resultsTable(results)}\nDatagrams dropped: ${drops.join(', ')}`,
  );
}

function deferred(): { promise: Promise<void>; resolve(): void } {
  let resolve!: () => void;
  return { promise: new Promise<void>((done) => (resolve = done)), resolve };
}

async function listen(
  host: ServedRace,
  address: string,
  port: number,
  slot: number | undefined,
): Promise<Socket> {
  if (port > 65_535) throw new InputError(`port ${port}: there are not enough ports left for every car`);
  const socket = createSocket(isIPv6(address) ? 'udp6' : 'udp4');
  await once(socket.bind(port, address), 'listening').catch((error: NodeJS.ErrnoException) => {
    socket.close();
    throw new InputError(
      `${address}, port ${port}: ${error.code === 'EADDRINUSE' ? 'already in use' : error.message}`,
    );
  });
  socket.on('error', (error) => log(error.message));
  return socket.on('message', (datagram, from) => {
    // A client that has gone away must not stop the race, so a failure to send is let pass.
    const send = (text: string): void =>
      void (from.port > 0 && socket.send(text, from.port, from.address, () => {}));
    host.receive(datagram, { address: `${from.address}:${from.port}`, slot, send }, performance.now());
  });
}

/** Like `setInterval`, but true to the clock on average when the period is not a whole number of milliseconds. */
function every(periodMs: number, work: () => void): () => void {
  let due = performance.now() + periodMs;
  const run = (): void => {
    work();
    due = Math.max(due + periodMs, performance.now() - MOST_LAG_MS);
    timer = setTimeout(run, Math.max(0, due - performance.now()));
  };
  let timer = setTimeout(run, periodMs);
  return () => clearTimeout(timer);
}
