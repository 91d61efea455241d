import { distance, type Vec2 } from '../../math/vector.ts';
import { sampleAt, Station } from './corridor.ts';
import type { Field } from './field.ts';
import type { Group } from './group.ts';

/** Narrower than this many radii, two cannot pass each other. */
const TWO_ABREAST = 4.1;
/** In radii: how far short of the entry the waiting stand, and how far ahead groups look for such a stretch. */
const HOLD_BACK = 7;
const APPROACH = 30;

interface Claim {
  group: Group;
  entry: number;
  exit: number;
  middle: Vec2;
  way: Vec2;
}

const station = new Station();

/**
 * Where only one fits, the side whose first unit is further in goes, with everyone who is behind it, and the
 * other side stands aside until they are through.
 */
export function takeTurns(field: Field): void {
  const passes: [Claim[], Claim[]][] = [];
  for (const group of field.groups.values()) {
    group.wait = undefined;
    const claim = group.isTravelling ? claimOf(group) : undefined;
    if (!claim) continue;
    const pass = passes.find(([[first]]) => isSameStretch(field, first, claim));
    if (!pass) passes.push([[claim], []]);
    else pass[pass[0][0].way.x * claim.way.x + pass[0][0].way.y * claim.way.y > 0 ? 0 : 1].push(claim);
  }

  const lead = (claims: Claim[]): number =>
    Math.max(...claims.map(({ group, entry }) => group.front - entry));
  for (const [first, second] of passes) {
    if (second.length === 0) continue;
    for (const { group, entry, exit } of lead(first) >= lead(second) ? second : first) {
      group.wait = { line: entry - HOLD_BACK * group.plan!.layout.largestRadius, exit };
    }
  }
}

/** The first single-file stretch that the group's last member has still to leave, if its first is near it. */
function claimOf(group: Group): Claim | undefined {
  const { corridor, layout } = group.plan!;
  const { room, step } = corridor;
  const radius = layout.largestRadius;
  const isSingleFile = (at: number): boolean => room[at] < TWO_ABREAST * radius;
  const last = sampleAt(corridor, group.front + APPROACH * radius);
  let entry = sampleAt(corridor, group.rear - 2 * radius);
  if (corridor.nextNarrow[entry] > last * step) return undefined;
  while (entry <= last && !isSingleFile(entry)) entry++;
  if (entry > last) return undefined;
  let exit = entry;
  while (isSingleFile(entry - 1)) entry--;
  while (isSingleFile(exit + 1)) exit++;
  const { x, y, wayX, wayY } = station.moveTo(corridor, ((entry + exit) / 2) * step);
  return { group, entry: entry * step, exit: exit * step, middle: { x, y }, way: { x: wayX, y: wayY } };
}

function isSameStretch({ ground }: Field, a: Claim, b: Claim): boolean {
  const near = Math.max(a.exit - a.entry, b.exit - b.entry) / 2 + 4 * a.group.plan!.layout.largestRadius;
  return distance(a.middle, b.middle) < near && ground.navMesh.lineOfSight(a.middle, b.middle);
}
