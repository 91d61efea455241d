import { lerp } from '../../../math/scalar.ts';
import { defineDriver, type Driver, type DriverView, type Intent } from '../driver.ts';
import { handlingOf } from '../handling/of-car.ts';
import { type CoursePlace, createCoursePlace } from '../line/course.ts';
import type { RacingLine } from '../line/racing-line.ts';
import { noRecovery, recover, type Recovery, recoveryPath } from '../recovery/recovery.ts';
import { aimDistance, follow } from './follow.ts';
import { edgeOver } from './opinion.ts';
import { createShift, shiftAt } from './path.ts';
import { emptyPlan, type DrivingPlan, planAhead } from './planner.ts';
import { referenceFrom } from './reference.ts';
import { sureBraking } from './road.ts';
import { CLEAR_EDGE, REPLAN_SECONDS, RELEASE } from './tuning.ts';

interface Memory {
  place: CoursePlace;
  plan: DrivingPlan;
  /** Whether it let its last look go by, as it may every other time while its plan is calm. */
  hasRested: boolean;
  recovery: Recovery;
  /** The share of its proper speed that it is managing. */
  form: number;
}

/** At each look: the chance that a driver with no skill loses pace, what it then keeps, and how much comes back. */
const LAPSE = { chance: 0.005, worst: 0.9, least: 0.98, mending: 0.02 };
/** The page draws this many points of the path, a quarter of the way to the aim apart. */
const POINTS_SHOWN = 16;

/** Makes a driver that races by the planner, from the course and limits that it would keep to on an empty road. */
export function racer(choose: (view: DriverView) => Pick<RacingLine, 'course' | 'limits'>): Driver {
  const referenceOf = referenceFrom(choose);
  return defineDriver<Memory>({
    start: () => ({
      place: createCoursePlace(),
      plan: emptyPlan(),
      hasRested: false,
      recovery: noRecovery(),
      form: 1,
    }),

    plan(view, memory) {
      const { car, tick, dt } = view;
      const reference = referenceOf(view);
      reference.course.locate(car, memory.place);
      const period = Math.max(1, Math.round((REPLAN_SECONDS * handlingOf(car.spec).tempo) / dt));
      if ((tick + car.id) % period !== 0) return;
      memory.hasRested = memory.plan.isCalm && !memory.hasRested;
      if (!memory.hasRested)
        memory.plan = released(car, memory.plan, planAhead(view, reference, memory.place, memory.plan));
      memory.form = nextForm(view, memory.form);
    },

    drive(view, { place, plan, recovery, form }) {
      const ease = (plan.passing ? 1 : form) * (plan.lane?.ease ?? 1);
      return (
        recover(view, recovery, plan) ??
        follow(view.car, referenceOf(view), place, plan.path, ease, plan.acceleration)
      );
    },

    intent(view, { place, plan, recovery }) {
      const { car } = view;
      const shunts = recoveryPath(recovery);
      if (shunts.length > 0) return { doing: 'recovering', aim: shunts[0], path: shunts };
      const { course } = referenceOf(view);
      const stride = aimDistance(car, handlingOf(car.spec).tempo) / 4;
      const path = Array.from({ length: POINTS_SHOWN }, (_, index) => {
        const distance = place.distance + index * stride;
        const along = course.ahead(plan.path?.start ?? 0, distance);
        return course.pointAt(distance, shiftAt(plan.path, along, createShift()).offset);
      });
      return { doing: doing(view, plan), aim: path[4], path };
    },
  });
}

/** Has a bicycle car that was braking for another come off the brakes by steps, unless it has a slower car to attack. */
function released(car: DriverView['car'], before: DrivingPlan, plan: DrivingPlan): DrivingPlan {
  if (car.spec.model === 'arcade' || car.gLong >= 0 || car.speed < car.spec.width || before.blockedFor > 0)
    return plan;
  if (plan.opinions.some(({ id }) => edgeOver(plan.opinions, id) > CLEAR_EDGE)) return plan;
  const eased = car.gLong + RELEASE * sureBraking(car, car.speed);
  if (before.acceleration < eased) plan.acceleration = Math.min(plan.acceleration, eased);
  return plan;
}

function doing(
  { car }: DriverView,
  { lane, passing, acceleration, blockedFor, isWaiting }: DrivingPlan,
): Intent['doing'] {
  if ((isWaiting || blockedFor > 0) && acceleration <= 0 && car.speed < car.spec.width) return 'waiting';
  if (lane && lane.share !== null) return lane.why;
  return passing ? 'passing' : acceleration < 0 ? 'following' : 'racing';
}

/** Now and then a driver loses a little pace, and then gets it back. That gives an equal rival its chance. */
function nextForm({ random, skill }: DriverView, form: number): number {
  if (random() < LAPSE.chance * (1 - skill)) return Math.min(form, lerp(LAPSE.worst, LAPSE.least, random()));
  return lerp(form, 1, LAPSE.mending);
}
