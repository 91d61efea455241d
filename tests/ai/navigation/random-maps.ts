import { createRandom, nextBetween, nextFloat } from '../../../src/math/random.ts';

export const SIDE = 40;
export const KINDS = ['boxes', 'polygons', 'slivers', 'grid', 'mixed'];
/** FUZZ=100 runs a hundred times as many seeds. */
export const seeds = (count) =>
  Array.from({ length: count * Number(process.env.FUZZ ?? 1) }, (_, seed) => seed);

const box = (x, y, width, height) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

/** Seeded maps of awkward shapes. Odd seeds turn all obstacles together, so that touching ones meet slantwise. */
export function randomMap(kind, seed, scale = 1) {
  const random = createRandom(seed, KINDS.indexOf(kind));
  const real = (low, high) => nextBetween(random, low, high);
  const whole = (low, high) => Math.floor(real(low, high + 1));
  const turn = seed % 2 === 1 ? real(0, 6) : 0;
  const origin = seed % 3 === 0 ? [-70.3 * scale, 1000 * scale] : [0, 0];
  const place = ([x, y]) => [origin[0] + x * scale, origin[1] + y * scale];
  const rotate = ([x, y]) => [
    20 + (x - 20) * Math.cos(turn) - (y - 20) * Math.sin(turn),
    20 + (x - 20) * Math.sin(turn) + (y - 20) * Math.cos(turn),
  ];
  const shapes = {
    boxes: () => box(whole(-2, SIDE), whole(-2, SIDE), whole(1, 8), whole(1, 8)),
    polygons: () => {
      const [x, y] = [real(0, SIDE), real(0, SIDE)];
      return Array.from({ length: whole(3, 7) }, () => [x + real(-5, 5), y + real(-5, 5)]);
    },
    slivers: () => {
      const [x, y, dx, dy] = [real(0, SIDE), real(0, SIDE), real(-12, 12), real(-12, 12)];
      const thin = [1e-5, 1e-3, 0.2][whole(0, 2)];
      return [
        [x, y],
        [x + dx, y + dy],
        [x + dx + thin, y + dy - thin],
      ];
    },
  };
  const obstacle = () => {
    const shape = shapes[kind] ?? Object.values(shapes)[whole(0, 2)];
    return { polygon: shape().map(rotate).map(place) };
  };

  const obstacles = Array.from(
    { length: kind === 'grid' ? 0 : whole(1, kind === 'boxes' ? 45 : 22) },
    obstacle,
  );
  const density = real(0.02, kind === 'grid' ? 0.3 : 0.08);
  const row = () => Array.from({ length: SIDE }, () => (nextFloat(random) < density ? '@' : '.')).join('');
  const base = shapes[kind]
    ? { size: [SIDE * scale, SIDE * scale] }
    : { grid: Array.from({ length: SIDE }, row), cellSize: scale };
  // Whole and half coordinates often lie exactly on portals and walls.
  const point = () => {
    const exact = nextFloat(random) < 0.5;
    const [x, y] = place([0, 0].map(() => (exact ? whole(1, 2 * SIDE - 1) / 2 : real(0, SIDE))));
    return { x, y };
  };
  return { map: { ...base, origin, obstacles }, obstacle, point, real };
}

/** A random map with mud, roads, water, gates and links on it, and a kind of unit. */
export function randomGround(kind, seed, scale = 1) {
  const { map, obstacle, point, real } = randomMap(kind, seed, scale);
  const [left, top] = map.origin;
  const pair = () => Object.values(point());
  const strip = (width) => {
    const [a, b] = [point(), point()];
    const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const [nx, ny] = [a.y - b.y, b.x - a.x].map((part) => (part * width * scale) / length);
    return {
      polygon: [
        [a.x, a.y],
        [b.x, b.y],
        [b.x + nx, b.y + ny],
        [a.x + nx, a.y + ny],
      ],
    };
  };
  const tiles = () => {
    const [x, y, width, height] = [real(-4, SIDE), real(-4, SIDE), real(1, 18), real(1, 18)].map(Math.floor);
    return { rect: [left + x * scale, top + y * scale, width * scale, height * scale] };
  };
  const blob = () => {
    const [{ x, y }, size, count] = [point(), real(2, 10) * scale, Math.floor(real(3, 12))];
    const corner = (_, index) => {
      const [angle, radius] = [(2 * Math.PI * index) / count, size * real(0.6, 1)];
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    };
    return { polygon: Array.from({ length: count }, corner) };
  };
  const pick = (items) => items[Math.floor(real(0, items.length))];
  const patch = () => {
    const surface = pick(['mud', 'mud', 'sand', 'road', 'road', 'water', 'ground']);
    return {
      surface,
      ...(surface === 'road' ? strip(real(1, 4)) : pick([tiles, tiles, blob, blob, obstacle])()),
    };
  };
  const link = () => ({ from: pair(), to: pair(), seconds: real(0, 12), oneWay: real(0, 1) < 0.5 });
  const some = (most, make) => Array.from({ length: Math.floor(real(0, most + 1)) }, make);
  const ground = {
    ...map,
    obstacles: map.obstacles
      .slice(0, 16)
      .map((shape, index) => (index % 4 === 0 ? { ...shape, openTo: [index % 3] } : shape)),
    patches: [patch(), patch(), ...some(14, patch)],
    surfaces: { mud: real(0.15, 0.5), sand: 0.7, road: real(1.3, 3), water: 0 },
    links: seed % 2 === 0 ? some(4, link) : [],
  };
  const unit = pick([
    {},
    { team: 0 },
    { team: 1, surfaces: { water: 0.5, mud: 1 } },
    { surfaces: { sand: 0 } },
  ]);
  return { map: ground, unit, patch, link, point, real };
}
