import { distanceToSegment, type Segment } from '../../math/segment.ts';
import { boxAround, boxesTouch, type Vec2 } from '../../math/vector.ts';
import { InputError } from '../../world/input-error.ts';
import { spiralFrom } from '../../world/spiral.ts';
import type { Track } from '../../world/track/track.ts';
import type { Ground } from '../ground/ground.ts';

/** What balls bounce off: the map's walls, and a track's barriers except on bridges, which they roll under. */
export class WallContacts {
  constructor(
    private readonly ground: Ground,
    private readonly track: Track | null,
  ) {}

  near(x: number, y: number, reach: number): Segment[] {
    const { ground, track } = this;
    const walls: Segment[] = ground.terrain.wallsNear(boxAround([{ x, y }], reach));
    for (const cell of track?.cellsNear(x, y, reach) ?? []) {
      const { overhead, leftEdge, rightEdge } = track!.gates[cell];
      if (!overhead) walls.push(leftEdge, rightEdge);
    }
    return walls;
  }

  /** The nearest spot on open ground that is `radius` from every wall, or undefined if there is none near. */
  roomNear(point: Vec2, radius: number): Vec2 | undefined {
    for (const spot of spiralFrom(point, radius / 2)) if (this.hasRoom(spot, radius)) return spot;
    return undefined;
  }

  /** The same for a point that a user gave, which has to be on the map. */
  roomFor(point: Vec2, radius: number): Vec2 {
    const { bounds } = this.ground.terrain;
    const place = `(${point.x}, ${point.y})`;
    if (bounds && !boxesTouch(bounds, boxAround([point])))
      throw new InputError(`a ball at ${place} is off the map`);
    const spot = this.roomNear(point, radius);
    if (!spot) throw new InputError(`there is no room for a ball of radius ${radius} near ${place}`);
    return spot;
  }

  hasRoom({ x, y }: Vec2, radius: number): boolean {
    return (
      this.ground.terrain.isOpen(x, y) &&
      this.near(x, y, radius).every((wall) => distanceToSegment(wall, x, y) >= radius)
    );
  }
}
