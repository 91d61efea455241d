import { Actor, CollisionType, Scene, vec } from 'excalibur';
import { expect, test } from 'vitest';
import { Racer, RaceSystem } from '../../src/excalibur/index.ts';
import { UnitComponent } from '../../src/index.ts';
import { playScene } from './frames.ts';
import '../../src/vitest/index.ts';

const MIDDLE = vec(1000, 700);
const RADIUS = 400;
const WIDTH = 120;
/** Clockwise on the screen, from its right. */
const ring = (radius = RADIUS) =>
  Array.from({ length: 48 }, (_, index) => MIDDLE.add(vec(radius, 0).rotate((index * Math.PI) / 24)));

function game(racers, options = {}) {
  const scene = new Scene();
  const race = new RaceSystem(scene, { track: { centre: ring(), width: WIDTH }, laps: 2, ...options });
  const enter = (racer, index) => {
    const actor = new Actor({ name: `car ${index}`, width: 36, height: 16 }).addComponent(new Racer(racer));
    scene.add(actor);
    return actor;
  };
  const actors = racers.map(enter);
  const heard = [];
  for (const type of ['raceStart', 'lap', 'finish', 'raceEnd', 'position', 'wallHit', 'carHit'])
    race.events.on(type, (event) => heard.push(event));
  const play = playScene.bind(null, scene);
  return { scene, race, actors, enter, play, heard: (type) => heard.filter((event) => event.type === type) };
}

const angleOf = ({ pos }) => pos.sub(MIDDLE).toAngle();
const turnedSince = (before, after) => Math.atan2(Math.sin(after - before), Math.cos(after - before));

test.each(['arcade', 'bicycle'])(
  '%s cars race on their actors, and laps are told when the actors have gone round',
  (model) => {
    const { race, actors, play, heard } = game([{ model }, { model }, { model, driver: 'line' }], {
      countdown: 1,
    });
    play(0.5);
    const angles = actors.map(angleOf);
    const turned = angles.map((angle) => turnedSince(0, angle));
    race.events.on('lap', ({ actor, lap }) =>
      expect(turned[actors.indexOf(actor)] / (2 * Math.PI)).toBeCloseTo(lap, 1),
    );
    play(35, () =>
      actors.forEach((actor, index) => {
        if (Math.abs(actor.pos.distance(MIDDLE) - RADIUS) > WIDTH / 2)
          expect.fail(`off the road at ${actor.pos}`);
        turned[index] += turnedSince(angles[index], (angles[index] = angleOf(actor)));
      }),
    );
    expect(heard('raceStart')).toMatchObject([{ tick: 61 }]);
    expect(heard('lap')).toHaveLength(6);
    expect(heard('finish').map(({ actor }) => actor.name)).toEqual(race.standings.map(({ name }) => name));
    expect(heard('raceEnd')[0].actors[0]).toBe(race.standings[0]);
  },
);

test('a player drives in pixels, is passed, hits the barrier and respawns with nothing gained', () => {
  const { race, actors, play, heard } = game([{ player: true }, {}]);
  const [player, rival] = actors;
  const racer = player.get(Racer);
  play(4);
  expect(racer.speed).toBeLessThan(5);
  expect(
    heard('position')
      .slice(0, 2)
      .map(({ actor, position, previous }) => [actor.name, previous, position]),
  ).toEqual([
    [rival.name, 2, 1],
    [player.name, 1, 2],
  ]);

  const commands = [];
  race.sim.commandListeners.add(({ command }) => commands.push(command.do));
  play(0.3, () => race.drive(player, { throttle: 1 }));
  const before = player.pos.clone();
  play(1 / 60);
  expect(player.pos.distance(before) * 60).toBeCloseTo(racer.velocity.magnitude, -1);
  play(2.5);
  expect(commands).toEqual(['drive']);
  expect(heard('wallHit').find(({ actor }) => actor === player).speed).toBeGreaterThan(30);

  const angle = angleOf(player);
  race.drive(player, {});
  race.respawn(player);
  play(0.1);
  expect(player.pos.distance(MIDDLE)).toBeCloseTo(RADIUS, -0.5);
  expect(turnedSince(angle, angleOf(player))).toBeCloseTo(0, 1);
  expect(turnedSince(angle, player.rotation)).toBeCloseTo(Math.PI / 2, 1);
  expect(racer.speed).toBe(0);
});

test('a race is the same at any scale and frame rate, with a game that answers its events', () => {
  const endOf = (pixelsPerMetre, frameRate) => {
    const zoom = pixelsPerMetre / 8;
    const track = { centre: ring().map((point) => point.scale(zoom)), width: WIDTH * zoom };
    const car = { length: 36 * zoom, width: 16 * zoom };
    const { race, play } = game([car, car, car], { track, pixelsPerMetre });
    race.events.on('sector', ({ actor }) => race.respawn(actor));
    play(10, undefined, frameRate);
    return race.sim.hash();
  };
  expect([endOf(8, 20), endOf(8, 144), endOf(32, 60)]).toEqual(Array(3).fill(endOf(8, 60)));
});

test('actors are placed, moved, killed and brought back', () => {
  const at = MIDDLE.add(vec(0, RADIUS));
  const { scene, race, actors, enter, play } = game([
    { player: true, at },
    { player: true },
    { player: true, grid: 1 },
  ]);
  const [placed, second, pole] = actors;
  play(0.1);
  expect(placed.pos.distance(at)).toBeLessThan(0.01);
  expect(turnedSince(angleOf(second), angleOf(pole))).toBeGreaterThan(0);

  placed.pos = MIDDLE.add(vec(-RADIUS, 0));
  race.issue({ do: 'placeCar', car: second, at });
  pole.kill();
  race.drive(pole, { throttle: 1 });
  play(0.1);
  expect([placed.pos.x, second.pos.y]).toEqual([600, 1100]);
  expect(race.standings).toHaveLength(2);
  scene.add(pole);
  expect(race.standings).toHaveLength(3);

  placed.pos = MIDDLE;
  expect(() => play(0.1)).toThrow(
    'the actor "car 0": (125, 87.5) is not on the track (any lengths are in metres of 8 pixels)',
  );
  enter({ driver: 'nobody' }, 9);
  expect(() => play(0.1)).toThrow('the actor "car 9"');
  play(0.1);
  expect(placed.pos.x).toBe(600);
  expect(() => race.drive(new Actor({ name: 'tree' }), {})).toThrow('"tree" has no Racer component');
});

test('fixed colliders stop cars', () => {
  const { scene, race, actors, play } = game([{ player: true, at: MIDDLE.add(vec(RADIUS, -20)) }]);
  const crate = new Actor({
    pos: MIDDLE.add(vec(RADIUS, 80)),
    width: 200,
    height: 20,
    collisionType: CollisionType.Fixed,
  });
  play(0.1);
  scene.add(crate);
  race.drive(actors[0], { throttle: 1 });
  play(2, () => expect(actors[0].pos.y).toBeLessThan(crate.pos.y - 10));
  crate.kill();
  play(1);
  expect(actors[0].pos.y).toBeGreaterThan(crate.pos.y);
});

test('a restart puts the same actors on the grid, of the same track or another', () => {
  const { race, actors, play } = game([{}, {}]);
  race.step(0);
  const start = actors.map(({ pos }) => pos.toString());
  play(3);
  const hash = race.sim.hash();
  expect(() => race.restart({ track: { centre: [vec(0, 0)] } })).toThrow('track');
  expect(() => race.restart({ lap: 3 })).toThrow('unknown key "lap"');
  race.restart();
  expect(actors.map(({ pos }) => pos.toString())).toEqual(start);
  play(3);
  expect(race.sim.hash()).toBe(hash);
  race.restart({ track: { centre: ring(2000), width: WIDTH } });
  play(1);
  expect(Math.abs(actors[0].pos.distance(MIDDLE) - 2000)).toBeLessThan(WIDTH / 2);
  expect(race.sim.race.laps).toBe(2);
});

test('a saved race goes on in another scene, on its own track', () => {
  const first = game([{}, { model: 'bicycle' }]);
  first.race.step(200);
  const saved = JSON.parse(JSON.stringify(first.race.save()));
  const second = game([], { track: 'meadow' });
  second.race.load(saved, ({ name }) => new Actor({ name }).addComponent(new Racer()));
  for (const { race } of [first, second]) race.step(600);
  const seen = ({ race, heard }) => [
    race.sim.hash(),
    race.standings.map(({ name, pos }) => `${name} ${pos}`),
    race.standings[0].get(Racer).speed,
    heard('lap').length,
  ];
  expect(seen(second)).toEqual(seen(first));
});

test('the matchers take a race and its scene', () => {
  const { scene, race } = game([{ name: 'red' }]);
  expect(race).toMeet({ metric: 'count', of: 'red', atLeast: 1 });
  expect(scene).toMeet(
    { metric: 'laps', of: 'red', atLeast: 1, by: 20 },
    { metric: 'wallHits', atMost: 0, always: true },
  );
  expect(race).not.toMeet({ metric: 'finished', atLeast: 1 });
});

test('a listener may start again, and no more is heard of the old race', () => {
  const { race, play, heard } = game([{}], { laps: 1 });
  race.events.once('lap', () => race.restart());
  for (let frame = 0; frame < 900 && heard('lap').length === 0; frame++) play(1 / 60);
  expect([race.clock, heard('finish'), heard('raceEnd')]).toEqual([0, [], []]);
  play(15);
  expect(heard('raceEnd')).toHaveLength(1);
});

test("units in the race's own simulation dodge, are hit if they hold, and are saved with it", () => {
  const { race, actors, play } = game([{ player: true }]);
  race.step(0);
  const { x, y, forwardX, forwardY } = actors[0].get(Racer).car;
  const [dodger, holder] = [new Actor(), new Actor()];
  const positions = [8, 14].map((ahead) => [x + ahead * forwardX, y + ahead * forwardY]);
  race.sim.issue({ do: 'spawn', positions }, [dodger, holder]);
  race.sim.issue({ do: 'hold', units: holder.get(UnitComponent).id });
  const hits = [];
  race.events.on('unitHit', (event) =>
    hits.push([event.actor.id, ...event.actors.map(({ id }) => id).sort((a, b) => a - b)]),
  );
  race.drive(actors[0], { throttle: 0.5 });
  let aside = 0;
  play(3, () => {
    const { position } = dodger.get(UnitComponent);
    aside = Math.max(aside, Math.abs((position.y - y) * forwardX - (position.x - x) * forwardY));
  });
  expect(hits).toEqual([[actors[0].id, actors[0].id, holder.id]]);
  expect(aside).toBeGreaterThan(1.4);

  const other = game([]);
  const made = [];
  other.race.load(
    JSON.parse(JSON.stringify(race.save())),
    ({ id }) => (made[id] = id === 0 ? new Actor().addComponent(new Racer()) : new Actor()),
  );
  expect(made[1].get(UnitComponent).position).toEqual(dodger.get(UnitComponent).position);
  expect(other.race.sim.hash()).toBe(race.sim.hash());
});
