// Drives a car by its LIDARs.
//   npx echelon serve meadow --laps 1 --lockstep
//   npx tsx examples/clients/client.ts [PORT]
import { createSocket } from 'node:dgram';

interface Sensors {
  type: 'sensors';
  tick: number;
  speed: number;
  laps: number[];
  lidars: Record<string, { angles: number[]; ranges: number[] }>;
}

/** Steers towards open road, at a speed that it could lose in the distance it can see. */
function drive({ tick, speed, lidars }: Sensors): object {
  let [turn, weights, ahead] = [0, 0, Infinity];
  for (const { angles, ranges } of Object.values(lidars)) {
    angles.forEach((angle, ray) => {
      const weight = Math.abs(angle) < Math.PI / 2 ? Math.min(ranges[ray], 40) ** 2 : 0;
      turn += angle * weight;
      weights += weight;
      if (Math.abs(angle) < 0.1) ahead = Math.min(ahead, ranges[ray]);
    });
  }
  const surplus = speed - Math.sqrt(20 + 5 * ahead);
  const wheel = (8000 * turn) / (weights || 1) / (8 + Math.max(0, speed));
  // The server clamps the pedals to 0..1.
  return { tick, throttle: -surplus / 2, brake: surplus / 2, wheel };
}

const port = Number(process.argv[2] ?? 3001);
const socket = createSocket('udp4');
const send = (message: object): void => socket.send(JSON.stringify(message), port, '127.0.0.1');
// Joining again is harmless, and makes the server repeat its last reading.
const retry = setInterval(() => send({ type: 'join' }), 1000);
let laps = 0;

socket.on('message', (datagram) => {
  const reply: Sensors | { type: 'end' } = JSON.parse(datagram.toString());
  if (reply.type === 'end') {
    clearInterval(retry);
    socket.close();
    return;
  }
  retry.refresh();
  if (reply.laps.length > laps) console.log(`lap ${++laps}: ${reply.laps.at(-1)!.toFixed(3)} s`);
  send(drive(reply));
});
send({ type: 'join' });
