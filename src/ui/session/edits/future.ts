import type { Body } from '../../../scenario/bodies.ts';
import type { Subject } from '../../../scenario/expectation-schema.ts';
import { type Fixture, fixtureOf } from '../../../scenario/fixture-names.ts';
import type { ScenarioRun } from '../../../scenario/run.ts';
import type { CommandInput } from '../../../sim/schema.ts';
import type { WrittenCommand } from '../document.ts';
import { controlOf, DIRECTS, KEY_OF, REMOVES, subjectOf } from './commands.ts';
import { namesIn } from './ground-names.ts';

/** What is left of a later command once a new one has been given, if anything is. */
type Survivor = (later: WrittenCommand) => WrittenCommand | undefined;

/**
 * A new command starts a new future for what it is about, and for nothing else: an order replaces later orders
 * to the same bodies, a slider its own later settings, and erasing whatever needed the thing erased.
 */
export function survivorsOf(command: CommandInput, run: ScenarioRun): Survivor {
  const directed = DIRECTS[command.do];
  if (directed) return withoutBodies(command, directed, run, (later) => DIRECTS[later.do] === directed);
  const removed = REMOVES[command.do];
  if (removed) return withoutBodies(command, removed, run, () => true);
  const fixture = fixtureOf(command);
  if (fixture && command.do.startsWith('remove'))
    return withoutFixture(fixture, namesIn(command, fixture)[0]);
  const control = controlOf(command);
  return (later) => (control && later.do === command.do && controlOf(later) === control ? undefined : later);
}

function withoutFixture(fixture: Fixture, name: string): Survivor {
  let isBack = false;
  return (later) => {
    const names = namesIn(later, fixture);
    isBack ||= names.includes(name) && later.do.startsWith('add');
    if (isBack || !names.includes(name)) return later;
    const others = names.filter((other) => other !== name);
    return others.length > 0 ? { ...later, [fixture]: others } : undefined;
  };
}

function withoutBodies(
  command: CommandInput,
  kind: Body['kind'],
  { observer }: ScenarioRun,
  isAffected: (later: WrittenCommand) => boolean,
): Survivor {
  const idsOf = (subject: Subject | undefined): number[] =>
    observer.select(subject).flatMap((body) => (body.kind === kind ? body.id : []));
  let taken: Set<number> | undefined;
  return (later) => {
    const subject = subjectOf(later, kind);
    if (subject === undefined || !isAffected(later)) return later;
    const gone = (taken ??= new Set(idsOf(subjectOf(command, kind))));
    let changed = false;
    const left = [subject].flat().flatMap((reference): (string | number)[] => {
      const ids = typeof reference === 'number' ? [reference] : idsOf(reference);
      if (!ids.some((id) => gone.has(id))) return [reference];
      changed = true;
      return ids.filter((id) => !gone.has(id));
    });
    if (!changed) return later;
    return left.length > 0 ? { ...later, [KEY_OF[kind]]: left } : undefined;
  };
}
