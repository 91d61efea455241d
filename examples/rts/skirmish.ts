import { FormationControls, FormationSystem, Unit } from 'echelon-sandbox/excalibur';
import { Actor, Color, Keys, Rectangle, Scene, TileMap, vec, type Vector } from 'excalibur';
import { BLUE, type Kind, KINDS, NOBODY, ORANGE, Piece } from './pieces.ts';

const SIGHT = 115;
const WAVE_TICKS = 40 * 60;
const MOST_UNITS = 60;
const { worker, sword, archer, tank, keep, tower, mine } = KINDS;

/** Echelon gets units to their targets. Gold, damage and death are the game's own, and are all here. */
export class Skirmish extends Scene {
  readonly formations = new FormationSystem<Piece>(this);
  readonly controls = new FormationControls(this.formations, { team: BLUE, sight: SIGHT, attackKey: Keys.A });
  private readonly home = this.place(keep, BLUE, vec(110, 410));
  private readonly lair = this.place(keep, ORANGE, vec(900, 100));
  private gold = 100;

  override onInitialize(): void {
    this.add(createMap());
    for (const at of [vec(50, 250), vec(190, 50), vec(496, 260)]) this.place(mine, NOBODY, at);
    for (const at of [vec(770, 60), vec(790, 300)]) this.place(tower, ORANGE, at);
    this.muster(ORANGE, vec(850, 200), [sword, 12], [archer, 8], [tank, 2]);
    this.muster(BLUE, vec(230, 400), [sword, 4]);
    const workers = this.muster(BLUE, vec(90, 340), [worker, 4]);
    this.send(workers, this.pieces(NOBODY));

    const marks = new Actor({ z: 1 });
    marks.graphics.forceOnScreen = true;
    marks.graphics.onPostDraw = (context) => this.pieces().forEach((piece) => piece.drawMarks(context));
    this.add(marks);
    this.formations.onTick((tick) => this.play(tick));
  }

  get status(): string {
    if (!this.lair.isActive) return 'The orange keep has fallen. You win! Reload to play again.';
    if (!this.home.isActive) return 'Your keep has fallen. Reload to try again.';
    const wait = Math.ceil((WAVE_TICKS - (this.formations.sim.tick % WAVE_TICKS)) / 60);
    return `${this.gold} gold · ${this.pieces(BLUE).length - 1} of ${MOST_UNITS} units · next wave in ${wait} s`;
  }

  canTrain({ cost = 0 }: Kind): boolean {
    return this.formations.autoStep && cost <= this.gold && this.pieces(BLUE).length <= MOST_UNITS;
  }

  train(kind: Kind): void {
    if (!this.canTrain(kind)) return;
    this.gold -= kind.cost!;
    const units = this.muster(BLUE, vec(165, 400), [kind, 1]);
    if (kind === worker) this.send(units, this.pieces(NOBODY));
    else this.formations.issue({ do: 'move', units, to: vec(220, 340), engage: { sight: SIGHT } });
  }

  private play(tick: number): void {
    for (const piece of this.pieces()) {
      if (!piece.isActive || piece.kind === mine) continue;
      const isSoldier = piece.kind.speed && piece.kind !== worker;
      if (isSoldier && tick % 20 === 0) this.rouse(piece);
      if (--piece.reloading > 0) continue;
      if (piece.kind === worker) this.work(piece);
      else this.fight(piece);
    }
    if (tick % WAVE_TICKS === 0) this.sendWave(tick / WAVE_TICKS);
    this.formations.autoStep = this.home.isActive && this.lair.isActive;
  }

  /** A worker digs at a mine, takes the gold home, and goes back for more. */
  private work(piece: Piece): void {
    const { actor: place, inRange } = this.formations.targetOf(piece) ?? {};
    if (!inRange || !(place instanceof Piece)) return;
    if (place.kind === mine) {
      if (piece.load) this.send(piece, this.home);
      else this.strike(piece, place);
      piece.load ??= place;
    } else if (place === this.home && piece.load) {
      this.gold += worker.damage;
      this.send(piece, piece.load.isActive ? piece.load : this.pieces(NOBODY));
      piece.load = undefined;
    }
  }

  /** A unit strikes its target once in range. A building has none, and shoots at whoever is near. */
  private fight(piece: Piece): void {
    const target = this.formations.targetOf(piece);
    const victim = piece.kind.speed
      ? target?.inRange && target.actor
      : this.foesNear(piece, piece.kind.range)[0];
    if (victim instanceof Piece && victim.team === 1 - piece.team) this.strike(piece, victim);
  }

  private strike(piece: Piece, victim: Piece): void {
    const { damage, reload, splash = 0 } = piece.kind;
    piece.reloading = reload;
    piece.struck = victim.pos.clone();
    for (const hit of this.pieces(victim.team))
      if (hit.pos.distance(victim.pos) <= splash && (hit.health -= damage) <= 0) hit.kill();
  }

  /** A soldier with nothing better to do goes for what it sees: units first, and then a building. */
  private rouse(piece: Piece): void {
    const { order } = piece.get(Unit);
    const target = this.formations.targetOf(piece)?.actor;
    const isIdle = this.formations.isIdle(piece);
    const isOnAttackMove = !isIdle && order?.do === 'move' && order.engage;
    if (target ? target !== piece.chosen : !isIdle && !isOnAttackMove) return;
    const seen = this.foesNear(piece, SIGHT);
    // An attack-move breaks off for units by itself, and then goes on.
    const units = isOnAttackMove ? [] : seen.filter(({ kind }) => kind.speed);
    piece.chosen = units.length > 0 ? undefined : seen.find(({ kind }) => !kind.speed);
    this.send(piece, piece.chosen ?? units);
  }

  /** Each wave is larger, and takes the other road. */
  private sendWave(wave: number): void {
    const [archers, tanks] = [wave - 1, Math.floor((wave - 1) / 2)];
    const units = this.muster(ORANGE, vec(785, 110), [sword, 3 + wave], [archer, archers], [tank, tanks]);
    const road = wave % 2 ? 400 : 112;
    for (const to of [vec(496, road), vec(250, road), vec(190, 390)])
      this.formations.issue({ do: 'move', units, to, engage: { sight: SIGHT }, queue: true });
  }

  /** Each goes for the nearest of the targets. With none, it keeps the order that it has. */
  private send(units: Piece | Piece[], target: Piece | Piece[]): void {
    this.formations.issue({ do: 'approach', units, target });
  }

  private muster(team: number, at: Vector, ...ranks: [Kind, number][]): Piece[] {
    const kinds = ranks.flatMap(([kind, count]) => Array<Kind>(count).fill(kind));
    return kinds.map((kind, n) => this.place(kind, team, at.add(vec(n % 4, Math.floor(n / 4)).scale(18))));
  }

  private place(kind: Kind, team: number, at: Vector): Piece {
    const piece = new Piece(kind, team, at);
    this.add(piece);
    return piece;
  }

  private pieces(team?: number): Piece[] {
    const all = this.actors.filter((actor) => actor instanceof Piece);
    return all.filter((piece) => piece.isActive && piece.team === (team ?? piece.team));
  }

  private foesNear(piece: Piece, gap: number): Piece[] {
    return this.pieces(1 - piece.team).filter((foe) => piece.gapTo(foe) <= gap);
  }
}

/** Two walls, each with two gaps. */
function createMap(): TileMap {
  const map = new TileMap({ tileWidth: 32, tileHeight: 32, columns: 31, rows: 17 });
  const rock = new Rectangle({ width: 32, height: 32, color: Color.fromHex('#8b917f') });
  for (const tile of map.tiles) {
    tile.isSolid = [10, 20].includes(tile.x) && ![2, 3, 4, 11, 12, 13].includes(tile.y);
    if (tile.isSolid) tile.addGraphic(rock);
  }
  return map;
}
