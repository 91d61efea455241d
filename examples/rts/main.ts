import { FormationControls, FormationSystem, Unit } from 'echelon-sandbox/excalibur';
import {
  Actor,
  CollisionType,
  Color,
  Engine,
  Polygon,
  Rectangle,
  Scene,
  TileMap,
  Timer,
  vec,
} from 'excalibur';

const TILE = 32;
const REACH = 70;
const BLUE = 0;
const ORANGE = 1;

class Soldier extends Actor {
  health = 5;

  constructor(x: number, y: number, team: number) {
    super({ x, y, collisionType: CollisionType.PreventCollision });
    const color = Color.fromHex(team === BLUE ? '#6cb8ff' : '#ffa245');
    this.graphics.use(new Polygon({ points: [vec(18, 7), vec(0, 0), vec(4, 7), vec(0, 14)], color }));
    this.addComponent(new Unit({ radius: 9, speed: 110, team }));
  }
}

class Battle extends Scene {
  override onInitialize(): void {
    this.buildWalls();
    const blue = this.muster(24, 100, 200, BLUE);
    const orange = this.muster(8, 720, 240, ORANGE);

    const formations = new FormationSystem(this);
    new FormationControls(formations, { team: BLUE });
    say('Left-drag to select. Right-drag to form a line. Surround the orange guards.');
    formations.issue({ do: 'hold', units: orange });
    formations.events.on('arrived', ({ actors }) => say(`${actors.length} soldiers are in position.`));

    const fight = (): void => {
      strike(formations, blue, orange);
      strike(formations, orange, blue);
      if (orange.every((guard) => !guard.isActive)) say('The guards have fallen.');
    };
    this.addTimer(new Timer({ interval: 500, repeats: true, action: fight })).start();
  }

  private buildWalls(): void {
    const map = new TileMap({ tileWidth: TILE, tileHeight: TILE, columns: 30, rows: 17 });
    const stone = new Rectangle({ width: TILE, height: TILE, color: Color.fromHex('#7d8577') });
    for (const tile of map.tiles) {
      tile.isSolid = tile.x === 14 && (tile.y < 7 || tile.y > 9);
      if (tile.isSolid) tile.addGraphic(stone);
    }
    this.add(map);
    const color = Color.fromHex('#8a6b4a');
    this.add(new Actor({ x: 600, y: 110, radius: 40, color, collisionType: CollisionType.Fixed }));
  }

  private muster(count: number, x: number, y: number, team: number): Soldier[] {
    return Array.from({ length: count }, (_, index) => {
      const soldier = new Soldier(x + (index % 4) * 28, y + Math.floor(index / 4) * 28, team);
      this.add(soldier);
      return soldier;
    });
  }
}

function strike(formations: FormationSystem, attackers: Soldier[], enemies: Soldier[]): void {
  for (const attacker of attackers.filter((soldier) => soldier.isActive)) {
    const victim = enemies.find((enemy) => enemy.isActive && enemy.pos.distance(attacker.pos) < REACH);
    if (!victim) continue;
    const push = victim.pos.sub(attacker.pos).normalize().scale(6);
    if (--victim.health === 0) victim.kill();
    else formations.issue({ do: 'knock', units: victim, by: [push.x, push.y] });
  }
}

function say(text: string): void {
  document.querySelector('#status')!.textContent = text;
}

const backgroundColor = Color.fromHex('#33473a');
await new Engine({ width: 30 * TILE, height: 17 * TILE, backgroundColor, scenes: { Battle } }).start(
  'Battle',
);
