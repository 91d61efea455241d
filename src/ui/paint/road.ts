import { clamp } from '../../math/scalar.ts';
import { between, distance, type Vec2 } from '../../math/vector.ts';
import type { Gate, TrackPatch } from '../../world/track/parts.ts';
import { StartingGrid } from '../../world/track/starting-grid.ts';
import type { Track } from '../../world/track/track.ts';
import { faded, mixed } from '../gfx/colour.ts';
import type { QuadMesh } from '../gfx/mesh.ts';
import { PALETTE } from '../gfx/palette.ts';

/** A bend gets kerbs where the road's width is more than this share of its radius. */
const KERB_CURVATURE = 0.06;
const MOST_DASHES = 2000;
const GRID_CAR_LENGTH = 4.5;
const GRID_SLOTS = 12;
const CHEQUERS_ACROSS = 12;

/** The point `inset` from a gate's left (-1) or right (1) barrier toward the middle of the road. */
function inside(gate: Gate, side: number, inset: number): Vec2 {
  const { x, y } = side < 0 ? gate.left : gate.right;
  return { x: x + side * inset * gate.forwardY, y: y - side * inset * gate.forwardX };
}

/** Paints the road on the ground, or the decks of its bridges. Lines stay visible at this size of `pixel`. */
export function paintRoad(mesh: QuadMesh, track: Track, overhead: boolean, pixel: number): void {
  const { gates, scale } = track;
  const lowest = gates.reduce((least, gate) => Math.min(least, gate.height), Infinity);
  const lift = (gate: Gate): number => clamp((gate.height - lowest) / (4 * scale), 0, 1);
  const cells = gates.flatMap((gate, cell) =>
    gate.overhead === overhead ? [[gate, track.gateAfter(cell)]] : [],
  );
  const thickness = (metres: number, pixels: number): number => Math.max(metres * scale, pixels * pixel);

  const cast = (gate: Gate, side: number): Vec2 => {
    const { x, y } = inside(gate, side, -0.5 * scale);
    const reach = (0.4 + 2.2 * lift(gate)) * scale;
    if (!overhead) return { x: x + reach * 0.75, y: y + reach };
    // A deck's shadow falls only to its side, or it would lie across the road that leads on from it.
    const across = reach * (gate.forwardX - 0.75 * gate.forwardY);
    return { x: x - across * gate.forwardY, y: y + across * gate.forwardX };
  };
  for (const [from, to] of cells)
    mesh.quad(cast(from, -1), cast(to, -1), cast(to, 1), cast(from, 1), PALETTE.shadow);
  for (const [from, to] of cells) {
    mesh.quad(from.left, to.left, to.right, from.right, mixed(PALETTE.asphalt, PALETTE.deck, lift(from)));
    for (const patch of track.patches) paintPatch(mesh, patch, from, to);
  }
  for (const side of [-1, 1]) {
    let along = 0;
    for (const [from, to] of cells) {
      const edge = (inset: number): [Vec2, Vec2] => [inside(from, side, inset), inside(to, side, inset)];
      const bend = Math.min(Math.abs(from.curvature), Math.abs(to.curvature)) * track.width > KERB_CURVATURE;
      if (bend) paintKerb(mesh, ...edge(0.45 * scale), 0.9 * scale, along);
      else mesh.line(...edge(0.7 * scale), 0.16 * scale, faded(PALETTE.chalk, 0.6));
      along += distance(...edge(0.45 * scale));
      const barrier = thickness(overhead ? 0.8 : 0.5, 1.3);
      mesh.line(...edge(-barrier / 2), barrier, overhead ? PALETTE.amber : PALETTE.barrier);
    }
  }
  paintMarkings(mesh, track, overhead, thickness(0.25, 1));
}

/** `along` is how much of this edge lies behind, so that stripes keep their length from cell to cell. */
function paintKerb(mesh: QuadMesh, from: Vec2, to: Vec2, width: number, along: number): void {
  const [length, stripe] = [distance(from, to), 1.6 * width];
  const pointAt = (reach: number): Vec2 => between(from, to, clamp((reach - along) / length, 0, 1));
  for (let index = Math.floor(along / stripe); length > 0 && index * stripe < along + length; index++) {
    mesh.line(
      pointAt(index * stripe),
      pointAt((index + 1) * stripe),
      width,
      index % 2 ? PALETTE.kerb : PALETTE.chalk,
    );
  }
}

function paintPatch(mesh: QuadMesh, patch: TrackPatch, gate: Gate, next: Gate): void {
  const spans =
    patch.from <= patch.to
      ? [[patch.from, patch.to]]
      : [
          [0, patch.to],
          [patch.from, Infinity],
        ];
  for (const span of spans) {
    const [start, end] = span.map((along) => clamp((along - gate.distance) / gate.length, 0, 1));
    if (start >= end) continue;
    const corner = (along: number, side: number): Vec2 =>
      between(
        between(gate.left, next.left, along),
        between(gate.right, next.right, along),
        (patch.across[side] + 1) / 2,
      );
    mesh.quad(corner(start, 0), corner(end, 0), corner(end, 1), corner(start, 1), PALETTE[patch.surface]);
  }
}

function paintMarkings(mesh: QuadMesh, track: Track, overhead: boolean, width: number): void {
  const { scale, gates } = track;
  const gateAt = (along: number): Gate => gates[track.cellAt(along)];
  // Without these dashes, a straight gives the eye no sense of speed.
  const period = Math.max(track.width, track.length / MOST_DASHES);
  for (let along = period / 2; along < track.length; along += period) {
    if (gateAt(along).overhead !== overhead) continue;
    mesh.line(
      track.pointAt(along),
      track.pointAt(along + track.width / 5),
      0.2 * scale,
      faded(PALETTE.chalk, 0.2),
    );
  }
  for (const along of track.sectors.slice(1)) {
    if (gateAt(along).overhead !== overhead) continue;
    const half = distance(gateAt(along).left, gateAt(along).right) / 2.2;
    mesh.line(track.pointAt(along, -half), track.pointAt(along, half), width, faded(PALETTE.sky, 0.7));
  }
  const grid = new StartingGrid(track, GRID_CAR_LENGTH * track.scale);
  for (let place = 1; place <= GRID_SLOTS; place++) {
    const { x, y, heading, distance: along } = grid.pose(place);
    if (gateAt(along).overhead !== overhead) continue;
    const [cos, sin] = [Math.cos(heading) * scale, Math.sin(heading) * scale];
    const bracket = [
      [1.4, -1.4],
      [2.7, -1.4],
      [2.7, 1.4],
      [1.4, 1.4],
    ].map(([ahead, right]) => ({
      x: x + ahead * cos - right * sin,
      y: y + ahead * sin + right * cos,
    }));
    mesh.polyline(bracket, 0.16 * scale, faded(PALETTE.chalk, 0.55));
  }
  const { left, right, forwardX, forwardY } = gates[0];
  if (gates[0].overhead !== overhead) return;
  const side = distance(left, right) / CHEQUERS_ACROSS;
  for (let square = 0; square < CHEQUERS_ACROSS * 2; square++) {
    const [row, column] = [square % 2, square >> 1];
    const { x, y } = between(left, right, (column + 0.5) / CHEQUERS_ACROSS);
    const end = (ahead: number): Vec2 => ({ x: x + forwardX * side * ahead, y: y + forwardY * side * ahead });
    mesh.line(end(row - 1), end(row), side, (row + column) % 2 ? PALETTE.ink : PALETTE.chalk);
  }
}
