import { createStore, delMany, getMany, promisifyRequest, setMany } from 'idb-keyval';
import type { Scenario } from '../../scenario/schema.ts';
import { InputError } from '../../world/input-error.ts';
import { type Input, Session } from '../session/session.ts';

export interface WorkSummary {
  id: string;
  name: string;
  savedAt: number;
  commands: number;
  tick: number;
}

const store = createStore('echelon', 'work');
const keysOf = (id: string): string[] => [`summary ${id}`, `inputs ${id}`, `scenario ${id}`];
/** The scenario last written for each piece of work. It can hold a large map, so it is not written again. */
let written: { id: string; scenario: WeakRef<Scenario> } | undefined;

/** Keeps a session in the browser, in one transaction. It is its scenario and commands, so it replays. */
export async function keepWork(session: Session, id: string): Promise<void> {
  const { scenario, allInputs, sim, goal } = session;
  const summary = {
    id,
    name: scenario.name ?? 'Untitled',
    savedAt: Date.now(),
    commands: allInputs.length,
    tick: goal ?? sim.tick,
  };
  const parts =
    written?.id === id && written.scenario.deref() === scenario
      ? [summary, allInputs]
      : [summary, allInputs, scenario];
  await setMany(
    parts.map((part, index) => [keysOf(id)[index], part]),
    store,
  );
  written = { id, scenario: new WeakRef(scenario) };
}

/** Newest first. */
export async function listWork(): Promise<WorkSummary[]> {
  const summaries = await store('readonly', (table) =>
    promisifyRequest(table.getAll(IDBKeyRange.lowerBound('summary'))),
  );
  return (summaries as WorkSummary[]).sort((a, b) => b.savedAt - a.savedAt);
}

export async function resumeWork(id: string): Promise<Session> {
  const [summary, inputs, scenario] = (await getMany(keysOf(id), store)) as [
    WorkSummary?,
    Input[]?,
    Scenario?,
  ];
  if (!summary || !scenario)
    throw new InputError('That work is not kept in this browser. To pass a scene on, use Share or Save.');
  const session = new Session({ ...scenario, view: { ...scenario.view, tick: undefined } }, inputs);
  session.workId = id;
  session.seek(summary.tick);
  return session;
}

export function forgetWork(id: string): Promise<void> {
  written = undefined;
  return delMany(keysOf(id), store);
}
