import type { Segment } from '../../math/segment.ts';
import type { Box } from '../../math/vector.ts';

/** What cars need of a map. Until maps have terrain, all ground is open asphalt. */
export class Terrain {
  readonly bounds?: Box;
  wallsNear = (_box: Box): Segment[] => [];
  isOpen = (_x: number, _y: number): boolean => true;
}
