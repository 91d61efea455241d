const LENGTH_METRICS = ['displacement', 'spread', 'cohesion', 'shapeDistance', 'speed', 'targetGap'];

/** The same unit scenario, turned by `angle` and with every length and speed multiplied by `scale`. */
export function transformed(scenario, angle, scale) {
  const [width, height] = scenario.map.size;
  const side = Math.hypot(width, height);
  const turn = ([x, y]) => [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
  ];
  const point = ([x, y]) => turn([x - width / 2, y - height / 2]).map((value) => (value + side / 2) * scale);
  const area = ({
    rect: [x, y, w, h] = [],
    polygon = [
      [x, y],
      [x + w, y],
      [x + w, y + h],
      [x, y + h],
    ],
    ...rest
  }) => ({ ...rest, polygon: polygon.map(point) });
  const region = (each) =>
    each.circle ? { circle: [...point(each.circle), each.circle[2] * scale] } : area(each);
  const scaled = (object, keys) => ({
    ...object,
    ...Object.fromEntries(keys.filter((key) => key in object).map((key) => [key, object[key] * scale])),
  });
  const faced = (object) => (object.facing ? { ...object, facing: turn(object.facing) } : object);

  const unitSet = ({ at, count, columns = Math.ceil(Math.sqrt(count)), spacing, positions, ...rest }) => {
    const set = { radius: 0.5, speed: 3.5, ...rest };
    const pitch = spacing ?? 3 * set.radius;
    const rows = Math.ceil(count / columns);
    const spots =
      positions ??
      Array.from({ length: count }, (_, n) => [
        at[0] + ((n % columns) - (columns - 1) / 2) * pitch,
        at[1] + (Math.floor(n / columns) - (rows - 1) / 2) * pitch,
      ]);
    return { ...faced(scaled(set, ['radius', 'speed', 'jitter', 'range'])), positions: spots.map(point) };
  };
  const command = (each) => ({
    ...(['addObstacle', 'addPatch'].includes(each.do) ? area(each) : scaled(each, ['distance', 'range'])),
    ...(each.engage && { engage: scaled(each.engage, ['sight', 'range']) }),
    ...(each.to && { to: point(each.to) }),
    ...(each.formation && { formation: faced(scaled(each.formation, ['width', 'radius'])) }),
  });
  const expectation = (each) => ({
    ...scaled(each, LENGTH_METRICS.includes(each.metric) ? ['atLeast', 'atMost'] : ['range']),
    ...(each.region && { region: region(each.region) }),
  });
  const border = [
    [-side, -side, 3 * side, side],
    [-side, height, 3 * side, side],
    [-side, -side, side, 3 * side],
    [width, -side, side, 3 * side],
  ];

  return {
    ...scenario,
    map: {
      ...scenario.map,
      patches: scenario.map.patches?.map(area),
      links: scenario.map.links?.map((link) => ({ ...link, from: point(link.from), to: point(link.to) })),
      size: [side * scale, side * scale],
      obstacles: [...(scenario.map.obstacles ?? []), ...border.map((rect) => ({ rect }))].map(area),
    },
    units: scenario.units.map(unitSet),
    commands: scenario.commands.map(command),
    expect: (scenario.expect ?? []).map(expectation),
  };
}
