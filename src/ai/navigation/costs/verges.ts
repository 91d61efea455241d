import { between, distance, type Vec2 } from '../../../math/vector.ts';
import { NOWHERE } from '../mesh/locator.ts';
import type { Sight } from '../mesh/sight.ts';
import { piecesIn } from '../shaping/margins.ts';
import type { SurfaceMesh } from './surface-mesh.ts';

/** Giving up a metre of frontage is taken to cost as much as this many metres of the way. */
const NARROWING_COST = 0.25;

/** A short piece of a path. */
interface Piece extends Vec2 {
  triangle: number;
  pace: number;
  /** The unit direction. */
  dx: number;
  dy: number;
  length: number;
  /** How far along the path its middle is. */
  along: number;
}

/**
 * The room to the left and to the right of each piece of a path in turn, as far as slower ground that a formation
 * should keep off. Ground that the path itself is about to cross, or has just crossed, is not kept off. Nor is ground
 * that runs beside it too briefly to pay for narrowing.
 */
export function measureVerges(
  mesh: SurfaceMesh,
  sight: Sight,
  path: readonly Vec2[],
  frontage: number,
): number[] {
  const pieces = piecesOf(mesh, sight, path, frontage);
  const rooms = new Array<number>(2 * pieces.length).fill(frontage);
  const limits = pieces.map(({ along, pace }, index) => {
    let slowest = pace;
    for (let step = -1; step <= 1; step += 2)
      for (
        let at = index + step;
        pieces[at] && Math.abs(pieces[at].along - along) <= frontage / 2;
        at += step
      )
        slowest = Math.max(slowest, pieces[at].pace);
    return slowest;
  });

  for (let side = 0; side < 2; side++) {
    const reach = side === 0 ? -frontage : frontage;
    let run: [piece: number, room: number][] = [];
    let [length, saved, least] = [0, 0, frontage];
    for (let index = 0; index <= pieces.length; index++) {
      const piece = pieces[index];
      if (piece && piece.triangle !== NOWHERE) {
        const end = { x: piece.x - reach * piece.dy, y: piece.y + reach * piece.dx };
        const room = frontage * sight.castRay(piece.triangle, piece, end, limits[index]);
        if (room < frontage && sight.paceMet > 0) {
          run.push([index, room]);
          length += piece.length;
          saved += piece.length * (sight.paceMet / piece.pace - 1);
          least = Math.min(least, room);
          continue;
        }
      }
      if (length >= frontage / 2 && saved >= NARROWING_COST * (frontage - 2 * least))
        for (const [at, room] of run) rooms[2 * at + side] = room;
      [run, length, saved, least] = [[], 0, 0, frontage];
    }
  }
  return rooms;
}

function piecesOf({ paces }: SurfaceMesh, sight: Sight, path: readonly Vec2[], frontage: number): Piece[] {
  const pieces: Piece[] = [];
  let passed = 0;
  for (let index = 1; index < path.length; index++) {
    const [from, to] = [path[index - 1], path[index]];
    const whole = distance(from, to);
    const count = piecesIn(whole, frontage);
    const [dx, dy] = whole > 0 ? [(to.x - from.x) / whole, (to.y - from.y) / whole] : [1, 0];
    for (let piece = 0; piece < count; piece++) {
      const share = (piece + 0.5) / count;
      const { x, y } = between(from, to, share);
      const triangle = sight.triangleAt({ x, y });
      const pace = triangle === NOWHERE ? 1 : paces[triangle];
      pieces.push({ x, y, triangle, pace, dx, dy, length: whole / count, along: passed + share * whole });
    }
    passed += whole;
  }
  return pieces;
}
