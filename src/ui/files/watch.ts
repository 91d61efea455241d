import type { ScenarioInput } from '../../scenario/schema.ts';
import type { SetupInput } from '../../sim/schema.ts';
import type { StampedCommand } from '../../sim/simulation.ts';
import { SceneDocument } from '../session/document.ts';
import { Session } from '../session/session.ts';
import type { Workbench } from '../workbench.ts';

/** Further behind the server than this, the page hurries. */
const MOST_LAG_SECONDS = 0.25;

function watched(scenario: ScenarioInput): Session {
  const session = new Session(SceneDocument.of(scenario));
  session.receive([], 0);
  return session;
}

/** Shows the race of `echelon serve --watch`. Runs repeat exactly, so the server sends only its commands. */
export function watchServer(bench: Workbench): void {
  bench.open(watched({ version: 1, name: 'Waiting for the server', duration: 1 }));
  const events = new EventSource('watch');
  let session: Session | undefined;
  events.addEventListener('setup', ({ data }) => {
    if (session && bench.session !== session) return events.close();
    const first = !session;
    session = watched({
      ...(JSON.parse(data) as SetupInput),
      version: 1,
      name: 'Served race',
      description: 'Outside drivers are racing over UDP. The rays are what their LIDARs see.',
      duration: 1,
      view: { follow: 0, overlays: ['lidar'] },
    });
    if (first) bench.open(session);
    else bench.swap(session);
  });
  events.addEventListener('ticks', ({ data }) => {
    if (!session || bench.session !== session) return events.close();
    const { tick, commands } = JSON.parse(data) as { tick: number; commands: StampedCommand[] };
    const { sim } = session;
    session.receive(commands, tick);
    const live = sim.tick === session.furthest && !bench.pace.paused;
    if (live && (tick - sim.tick) * sim.dt > MOST_LAG_SECONDS) session.goal = tick;
  });
  events.addEventListener('end', () => {
    events.close();
    if (bench.session !== session) return;
    bench.notice = {
      text: 'The race is over, and the server has closed. You can still play it back.',
      error: false,
      lasting: true,
    };
  });
  events.addEventListener('error', () =>
    bench.say('The server is not answering. The race shows again when it is back.'),
  );
}
