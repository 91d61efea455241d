const LENGTH_METRICS = ['displacement', 'spread', 'cohesion', 'shapeDistance', 'speed'];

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
    return { ...faced(scaled(set, ['radius', 'speed', 'jitter'])), positions: spots.map(point) };
  };
  const command = (each) => ({
    ...(each.do === 'addObstacle' ? area(each) : each),
    ...(each.to && { to: point(each.to) }),
    ...(each.formation && { formation: faced(scaled(each.formation, ['width', 'radius'])) }),
  });
  const expectation = (each) => ({
    ...scaled(each, LENGTH_METRICS.includes(each.metric) ? ['atLeast', 'atMost'] : []),
    ...(each.region && { region: area(each.region) }),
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
      size: [side * scale, side * scale],
      obstacles: [...(scenario.map.obstacles ?? []), ...border.map((rect) => ({ rect }))].map(area),
    },
    units: scenario.units.map(unitSet),
    commands: scenario.commands.map(command),
    expect: (scenario.expect ?? []).map(expectation),
  };
}
