import { clamp } from '../../math/scalar.ts';
import type { OutsideAction } from '../../sim/driving/outside.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { steeringLock, WHEEL_DEGREES } from '../../vehicles/bicycle/bicycle.ts';
import type { Car } from '../../vehicles/car.ts';
import { InputError } from '../../world/input-error.ts';
import type { Conversation, Protocol, ClientRequest } from './protocol.ts';
import { createScrEngine, revEngine, throttleOf } from './scr-engine.ts';
import { rangesAt, scrSensors } from './scr-sensors.ts';

const RANGEFINDERS = 19;
/** The road wheels' angle at `steer` 1, which is to the left. */
const STEER_LOCK = 0.366519;
const ACTIONS = ['accel', 'brake', 'clutch', 'gear', 'steer', 'focus', 'meta'];
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const NO_FOCUS = [-1, -1, -1, -1, -1];

/** Splits `ID(name v ...)(name v ...)` into its groups. */
function readGroups(text: string): Map<string, number[]> {
  const [head, ...groups] = text.replaceAll('\0', ' ').split('(');
  if (groups.length === 0 || head.includes(')')) throw new InputError('expected groups such as (accel 1)');
  return new Map(
    groups.map((group) => {
      const inside = group.trim();
      const [name, ...words] = inside.slice(0, -1).trim().split(/\s+/);
      if (!inside.endsWith(')')) throw new InputError('a group is not closed');
      if (!words.every((word) => NUMBER.test(word) && Number.isFinite(Number(word)))) {
        throw new InputError(`${name}: expected numbers`);
      }
      return [name, words.map(Number)];
    }),
  );
}

class ScrConversation implements Conversation {
  private angles = Array.from({ length: RANGEFINDERS }, (_, index) => 10 * index - 90);
  private readonly engine = createScrEngine();
  private action?: OutsideAction;
  private focus: number | null = null;
  private focusReadyAt = 0;
  private startedAt?: number;

  read(text: string, car: Car): ClientRequest {
    const groups = readGroups(text);
    const angles = groups.get('init');
    if (angles) {
      if (angles.length === RANGEFINDERS) this.angles = angles.map((angle) => clamp(angle, -180, 180));
      else if (angles.length > 0)
        throw new InputError(`init: expected ${RANGEFINDERS} angles, not ${angles.length}`);
      return { kind: 'join' };
    }
    if (!ACTIONS.some((name) => groups.get(name)?.length))
      throw new InputError(`expected one of ${ACTIONS.join(', ')}`);
    const value = (name: string, missing: number = 0): number => groups.get(name)?.[0] ?? missing;
    if (value('meta') === 1) return { kind: 'reset' };
    return { kind: 'act', accept: () => this.accept(value, car) };
  }

  private accept(value: (name: string, missing?: number) => number, car: Car): OutsideAction {
    const { engine } = this;
    const { spec } = car;
    engine.gear = clamp(Math.round(value('gear', 1)), -1, 6);
    engine.accel = clamp(value('accel'), 0, 1);
    engine.clutch = value('clutch');
    this.focus = Math.abs(value('focus')) <= 90 ? value('focus') : null;
    const shareOfLock = spec.model === 'bicycle' ? Math.min(1, STEER_LOCK / steeringLock(spec)) : 1;
    this.action = {
      throttle: throttleOf(engine, car),
      brake: clamp(value('brake'), 0, 1),
      wheel: 0 - clamp(value('steer'), -1, 1) * shareOfLock * WHEEL_DEGREES,
      direction: engine.gear < 0 ? 'reverse' : 'forward',
    };
    return this.action;
  }

  govern(car: Car, dt: number): OutsideAction | undefined {
    revEngine(this.engine, car, dt);
    return this.action && { ...this.action, throttle: throttleOf(this.engine, car) };
  }

  sensors(sim: Simulation, car: Car): string {
    this.startedAt ??= car.timing.progress;
    const groups = {
      ...scrSensors(sim, car, this.angles, this.engine, this.startedAt),
      focus: this.look(sim, car),
    };
    const written = Object.entries(groups).map(
      ([name, values]) =>
        `(${name} ${[values]
          .flat()
          .map((value) => Number(value.toFixed(name === 'opponents' ? 2 : 4)))
          .join(' ')})`,
    );
    return `${written.join('')}\0`;
  }

  private look(sim: Simulation, car: Car): number[] {
    const { focus } = this;
    if (focus === null || sim.tick < this.focusReadyAt) return NO_FOCUS;
    this.focusReadyAt = sim.tick + sim.setup.tickRate;
    return rangesAt(
      sim,
      car,
      [-2, -1, 0, 1, 2].map((step) => focus + step),
    );
  }
}

/** The protocol of the Simulated Car Racing championship, which TORCS bots speak. */
export const scrProtocol: Protocol = {
  tickRate: 50,
  mostBytes: 1000,
  portForEachCar: true,
  episodic: false,
  welcome: '***identified***\0',
  restart: '***restart***\0',
  farewell: '***shutdown***\0',
  converse: () => new ScrConversation(),
};
