import { distance, type Vec2 } from '../../math/vector.ts';
import { faded } from '../gfx/colour.ts';
import { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';
import type { Session } from '../session/session.ts';
import { isDrawnOverDecks } from './cars.ts';

const LEAST_SKID = 0.2;
const MARKS_IN_A_BATCH = 1000;

/** Rubber left by sliding tyres. Two batches take turns, so the older marks go without any being moved. */
export class SkidMarks {
  /** For the ground and for bridges: the older batch, then the newer. */
  readonly levels = [
    [new QuadMesh(), new QuadMesh()],
    [new QuadMesh(), new QuadMesh()],
  ];
  private readonly lastTyres = new Map<number, Vec2[]>();
  private session?: Session;
  private jumps = 0;

  /** Wipes the marks if they belong to another scene or another time. */
  keepUpWith(session: Session): void {
    if (session === this.session && session.jumps === this.jumps) return;
    [this.session, this.jumps] = [session, session.jumps];
    for (const mesh of this.levels.flat()) mesh.clear();
    this.lastTyres.clear();
  }

  /** Call after each tick. */
  record(session: Session): void {
    const { cars, track } = session.sim.race;
    this.keepUpWith(session);
    for (const car of cars) {
      if (car.skid < LEAST_SKID) {
        this.lastTyres.delete(car.id);
        continue;
      }
      const { length, width } = car.spec;
      const tyres = [-0.4, 0.4].map((side) => ({
        x: car.x - car.forwardX * length * 0.3 - car.forwardY * width * side,
        y: car.y - car.forwardY * length * 0.3 + car.forwardX * width * side,
      }));
      const last = this.lastTyres.get(car.id);
      const moved = last ? distance(last[0], tyres[0]) : Infinity;
      if (moved < length / 4) continue;
      this.lastTyres.set(car.id, tyres);
      if (!last || moved > length) continue;
      const batches = this.levels[Number(isDrawnOverDecks(car, track))];
      if (batches[1].quads >= MARKS_IN_A_BATCH) batches.reverse()[1].clear();
      for (const side of [0, 1])
        batches[1].line(last[side], tyres[side], width * 0.15, faded(PALETTE.ink, 0.15 + 0.3 * car.skid));
      batches[1].revision++;
    }
  }
}
