import { createRandom, nextFloat } from '../../math/random.ts';
import { hypot } from '../../math/scalar.ts';
import { cos, sin, TAU } from '../../math/trig.ts';
import { fromPair, type Pair, type Vec2 } from '../../math/vector.ts';
import { type Ball, BallComponent, copyBall, type MouseBall } from '../../world/balls/ball.ts';
import { BallNeighbours } from '../../world/balls/neighbours.ts';
import { applyFriction, type BallPhysics, withPhysics } from '../../world/balls/physics.ts';
import { Springs } from '../../world/balls/springs.ts';
import { BodyList, nameInSet } from '../../world/body-list.ts';
import { hashData } from '../../world/hash-data.ts';
import { within } from '../../world/input-error.ts';
import { Roster } from '../../world/roster.ts';
import type { Army } from '../army/army.ts';
import type { Ground } from '../ground/ground.ts';
import { countOf } from '../positions.ts';
import type { Race } from '../race/race.ts';
import type { Setup } from '../schema.ts';
import type { Context, Subsystem } from '../subsystem.ts';
import { validate } from '../validate.ts';
import { checkCount, checkHeaps } from './crowding.ts';
import { WallContacts } from './wall-contacts.ts';
import { lastingBalls } from './lasting.ts';
import { ballPositions } from './layout.ts';
import { BodyContacts } from './body-contacts.ts';
import type { BallCommand, BallEntry, BallEvent } from './schema.ts';

interface BallsState {
  balls: readonly Ball[];
  physics: BallPhysics;
  mouse: MouseBall | null;
  groundEdits: number;
}

/** In its own radii a second. A mouse can jump; its ball has to travel, or it would pass through things. */
const MOUSE_SPEED = 120;
/** Keeps the balls' streams of chance apart from others that are also numbered by body. */
const RANDOM_STREAMS = 0x42000000;
const USUAL_PHYSICS = hashData(withPhysics(undefined));

/** Balls with spring contacts and friction, and the one that follows the mouse. */
export class Balls implements Subsystem<BallCommand, BallsState> {
  physics: BallPhysics;
  mouse: MouseBall | null = null;

  private readonly roster: BodyList<Ball, BallComponent>;
  private readonly wallContacts: WallContacts;
  private readonly neighbours: BallNeighbours;
  private readonly springs: Springs;
  private readonly bodyContacts: BodyContacts;
  /** The ground's count of edits when the balls were last seen to be clear of its walls. */
  private groundEdits = 0;

  constructor(
    private readonly context: Context<BallEvent>,
    setup: Setup,
    private readonly ground: Ground,
    army: Army,
    race: Race,
  ) {
    this.physics = withPhysics(setup.ballPhysics);
    this.roster = new BodyList(
      new Roster(context.host, BallComponent, (ball) => ({ do: 'removeBall', ball })),
      {
        name: 'ball',
        link: (ball) => new BallComponent(ball),
        bodyOf: ({ ball }) => ball,
        copy: copyBall,
      },
    );
    this.wallContacts = new WallContacts(ground, race.track);
    this.neighbours = new BallNeighbours((x, y, reach) => this.wallContacts.near(x, y, reach));
    this.springs = new Springs(this.neighbours);
    this.bodyContacts = new BodyContacts(army, race, context.dt);
    race.driving.watch(this);
    const total = setup.balls.reduce((sum, entry) => sum + countOf(entry), 0);
    within('balls', () => checkCount(total));
    const spots = setup.balls.map((entry, index) => within(`balls[${index}]`, () => this.spotsFor(entry)));
    within('balls', () => checkHeaps(spots.flat()));
    this.roster.add(setup.balls.flatMap((entry, index) => this.create(entry, spots[index])));
  }

  /** In order of id. */
  get balls(): readonly Ball[] {
    return this.roster.all;
  }

  ball(idOrName: number | string): Ball | undefined {
    return this.roster.find(idOrName);
  }

  apply(command: BallCommand): void {
    switch (command.do) {
      case 'addBalls': {
        checkCount(this.balls.length + countOf(command));
        const spots = this.spotsFor(command);
        checkHeaps([...this.balls, ...spots]);
        return this.roster.add(this.create(command, spots));
      }
      case 'removeBall':
        return this.roster.remove(this.roster.select(command.ball));
      case 'placeBall': {
        const ball = this.roster.selectOne(command.ball);
        if (command.at) moveTo(ball, this.wallContacts.roomFor(fromPair(command.at), ball.radius));
        [ball.vx, ball.vy] = command.velocity ?? [0, 0];
        return;
      }
      case 'tuneBalls':
        return this.tune(command);
      case 'mouseBall':
        return this.aimMouse(command.to, command.radius);
    }
  }

  integrate(): void {
    const { balls, mouse, physics } = this;
    const { dt } = this.context;
    if (mouse) chaseTarget(mouse, dt);
    if (balls.length === 0) return;
    if (this.groundEdits !== this.ground.edits) this.leaveNewWalls();
    for (const ball of balls) moveTo(ball, ball);
    applyFriction(balls, physics, dt / 2);
    this.springs.advance(balls, mouse, physics, dt);
    applyFriction(balls, physics, dt / 2);
  }

  collide(): void {
    if (this.mouse) this.bodyContacts.shoveWith(this.mouse);
    if (this.balls.length > 0) this.bodyContacts.bounce(this.balls);
  }

  get isUnused(): boolean {
    return this.balls.length === 0 && !this.mouse && hashData(this.physics) === USUAL_PHYSICS;
  }

  state(): BallsState {
    const { balls, physics, mouse, groundEdits } = this;
    return { balls, physics, mouse, groundEdits };
  }

  restore({ balls, physics, mouse, groundEdits }: BallsState): void {
    this.roster.restore(balls);
    Object.assign(this, { physics, mouse, groundEdits });
  }

  lasting(): object {
    return validate(lastingBalls, this.state());
  }

  resume(lasting: unknown): void {
    const { physics, mouse, balls } = validate(lastingBalls, lasting);
    this.physics = withPhysics(physics);
    if (mouse) {
      this.aimMouse([mouse.x, mouse.y], mouse.radius);
      this.aimMouse([mouse.targetX, mouse.targetY]);
    }
    this.roster.add(balls.map((ball) => copyBall({ ...ball, previousX: ball.x, previousY: ball.y })));
    // An obstacle may have been put down on a ball just before the save.
    this.groundEdits = -1;
  }

  private spotsFor(entry: BallEntry): (Vec2 & { radius: number })[] {
    const { radius } = entry;
    return ballPositions(entry).map((point) => ({ ...this.wallContacts.roomFor(point, radius), radius }));
  }

  private create(
    { name: set, radius, mass, colours, velocity, scatter }: BallEntry,
    spots: readonly Vec2[],
  ): Ball[] {
    return spots.map(({ x, y }, index) => {
      const id = this.context.takeId();
      const random = createRandom(this.context.seed, RANDOM_STREAMS + id);
      const [speed, angle] = [scatter * Math.sqrt(nextFloat(random)), TAU * nextFloat(random)];
      const [vx, vy] = [velocity[0] + speed * cos(angle), velocity[1] + speed * sin(angle)];
      const name = nameInSet('ball', id, set, index, spots.length);
      const colour = colours?.[index % colours.length] ?? null;
      return copyBall({
        id,
        name,
        set: set ?? 'balls',
        x,
        y,
        previousX: x,
        previousY: y,
        vx,
        vy,
        radius,
        mass,
        colour,
      });
    });
  }

  private tune({ physics, ball: selection, radius, mass }: Extract<BallCommand, { do: 'tuneBalls' }>): void {
    const balls = selection === undefined ? this.balls : this.roster.select(selection);
    const spots = balls.map((ball) =>
      radius && radius > ball.radius ? this.wallContacts.roomFor(ball, radius) : undefined,
    );
    if (radius) checkHeaps(balls.map((ball, index) => ({ ...(spots[index] ?? ball), radius })));
    balls.forEach((ball, index) => {
      ball.radius = radius ?? ball.radius;
      ball.mass = mass ?? ball.mass;
      if (spots[index]) moveTo(ball, spots[index]);
    });
    this.physics = withPhysics(physics, this.physics);
    this.neighbours.forget();
  }

  private aimMouse(to: Pair | null, radius: number = this.mouse?.radius ?? 1): void {
    if (!to) {
      this.mouse = null;
      return;
    }
    const [x, y] = to;
    this.mouse ??= { x, y, previousX: x, previousY: y, vx: 0, vy: 0, radius, targetX: x, targetY: y };
    Object.assign(this.mouse, { radius, targetX: x, targetY: y });
  }

  /** A ball that an obstacle has been put down on moves to the nearest open ground. */
  private leaveNewWalls(): void {
    this.groundEdits = this.ground.edits;
    this.neighbours.forget();
    for (const ball of this.balls) {
      if (!this.wallContacts.hasRoom(ball, ball.radius / 5))
        moveTo(ball, this.wallContacts.roomNear(ball, ball.radius) ?? ball);
    }
  }
}

function moveTo(ball: Ball, { x, y }: Vec2): void {
  ball.x = ball.previousX = x;
  ball.y = ball.previousY = y;
}

function chaseTarget(mouse: MouseBall, dt: number): void {
  const { x, y, targetX, targetY } = mouse;
  const share = (MOUSE_SPEED * mouse.radius * dt) / hypot(targetX - x, targetY - y);
  mouse.previousX = x;
  mouse.previousY = y;
  mouse.x = share < 1 ? x + share * (targetX - x) : targetX;
  mouse.y = share < 1 ? y + share * (targetY - y) : targetY;
  mouse.vx = (mouse.x - x) / dt;
  mouse.vy = (mouse.y - y) / dt;
}
