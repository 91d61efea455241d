import { Racer, RaceSystem } from 'echelon-sandbox/excalibur';
import { Actor, Canvas, Color, Engine, Keys, Polygon, Scene, vec, type Vector } from 'excalibur';

const [WIDTH, HEIGHT] = [960, 540];
const LAPS = 3;
const RIVALS = { Amber: '#ffb23e', Coral: '#ff6b5e', Mint: '#6fe0a8', Violet: '#c08bff' };
const CENTRE = [
  vec(480, 470),
  vec(780, 470),
  vec(890, 370),
  vec(860, 120),
  vec(720, 75),
  vec(590, 240),
  vec(430, 260),
  vec(300, 90),
  vec(120, 100),
  vec(75, 340),
  vec(190, 470),
];

class Car extends Actor {
  constructor(name: string, colour: string, racer: Racer) {
    super({ name, width: 22, height: 11 });
    const points = [vec(0, 0), vec(16, 0), vec(22, 3), vec(22, 8), vec(16, 11), vec(0, 11)];
    this.graphics.use(new Polygon({ points, color: Color.fromHex(colour) }));
    this.addComponent(racer);
  }
}

class Circuit extends Scene {
  private readonly race = new RaceSystem<Car>(this, {
    track: { centre: CENTRE, width: 76, smooth: true },
    pixelsPerMetre: 5,
    laps: LAPS,
    countdown: 3,
  });
  private readonly player = new Car('You', '#ffffff', new Racer({ player: true }));
  private news = '';

  override onInitialize(): void {
    const { race, player } = this;
    this.add(roadActor(race.road));
    for (const [name, colour] of Object.entries(RIVALS)) this.add(new Car(name, colour, new Racer()));
    this.add(player);

    race.events.on('lap', ({ actor, lap, seconds }) => {
      if (actor === player) this.news = `Lap ${lap} took ${seconds.toFixed(2)} s.`;
    });
    race.events.on('position', ({ actor, position, previous }) => {
      if (actor === player) this.news = position < previous ? 'You gain a place.' : 'You lose a place.';
    });
    race.events.on('wrongWay', ({ actor }) => {
      if (actor === player) this.news = 'Wrong way!';
    });
    race.events.on('finish', ({ actor }) => {
      if (actor !== player) return;
      this.news = `Finished. The winner is ${race.standings[0].name}.`;
      race.issue({ do: 'autopilot', car: player });
    });
  }

  override onPreUpdate({ input: { keyboard } }: Engine): void {
    const { race, player } = this;
    const held = (key: Keys): number => Number(keyboard.isHeld(key));
    if (keyboard.wasPressed(Keys.Enter)) {
      race.restart();
      this.news = '';
    }
    if (keyboard.wasPressed(Keys.R)) race.respawn(player);
    const { position, laps } = player.get(Racer);
    if (laps.length < LAPS)
      race.drive(player, {
        throttle: held(Keys.Up),
        brake: held(Keys.Down),
        steer: held(Keys.Right) - held(Keys.Left),
      });

    const lap = Math.min(laps.length + 1, LAPS);
    document.querySelector('#status')!.textContent =
      race.clock < 0
        ? `You are the white car. Starting in ${Math.ceil(-race.clock)}…`
        : `Lap ${lap} of ${LAPS}. Position ${position} of ${race.standings.length}. ${this.news}`;
  }
}

function roadActor({ left, right }: { left: Vector[]; right: Vector[] }): Actor {
  const draw = (context: CanvasRenderingContext2D): void => {
    const road = new Path2D(
      [left, right].map((edge) => `M${edge.map(({ x, y }) => `${x} ${y}`).join('L')}Z`).join(''),
    );
    context.fillStyle = '#4a4f57';
    context.fill(road, 'evenodd');
    context.strokeStyle = '#e8e4d8';
    context.lineWidth = 3;
    context.stroke(road);
    context.setLineDash([6, 6]);
    context.stroke(new Path2D(`M${left[0].x} ${left[0].y}L${right[0].x} ${right[0].y}`));
  };
  const actor = new Actor({ anchor: vec(0, 0), z: -1 });
  actor.graphics.use(new Canvas({ width: WIDTH, height: HEIGHT, cache: true, draw }));
  return actor;
}

const backgroundColor = Color.fromHex('#33473a');
await new Engine({ width: WIDTH, height: HEIGHT, backgroundColor, scenes: { Circuit } }).start('Circuit');
