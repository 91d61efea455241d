import { MAX_DURATION } from '../../scenario/expectation-schema.ts';
import type { SetupInput } from '../../sim/schema.ts';
import { type Input, Session } from '../session/session.ts';
import type { Workbench } from '../workbench.ts';

/** Further behind the server than this, the page hurries. */
const MOST_LAG_SECONDS = 0.25;

/** Shows the race of `echelon serve --watch`. Runs repeat exactly, so the server sends only its commands. */
export function watchServer(bench: Workbench): void {
  const events = new EventSource('watch');
  let session: Session | undefined;
  events.addEventListener('setup', ({ data }) => {
    if (session && bench.session !== session) return events.close();
    const first = !session;
    session = new Session({
      ...(JSON.parse(data) as SetupInput),
      version: 1,
      name: 'Served race',
      description: 'Outside drivers are racing over UDP. The rays are what their LIDARs see.',
      duration: MAX_DURATION,
      view: { follow: 0, overlays: ['lidar'] },
    });
    session.receive([], 0);
    if (first) bench.open(session);
    else bench.swap(session);
  });
  events.addEventListener('ticks', ({ data }) => {
    if (!session || bench.session !== session) return events.close();
    const { tick, commands } = JSON.parse(data) as { tick: number; commands: Input[] };
    const { sim } = session;
    session.receive(commands, tick);
    const live = sim.tick === session.furthest && !bench.pace.paused;
    if (live && (tick - sim.tick) * sim.dt > MOST_LAG_SECONDS) session.goal = tick;
  });
  events.addEventListener('error', () =>
    bench.say('The server is not answering. The race shows again when it is back.'),
  );
}
