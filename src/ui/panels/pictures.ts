import { createStore, delMany, get, keys, set } from 'idb-keyval';
import type { ScenarioInput } from '../../scenario/schema.ts';
import { Background } from '../background/background.ts';
import { el } from './dom.ts';

const SIZE = [256, 144] as const;
const MOST_WORKERS = 3;

/** A scene, and the tick at which to show it. */
export type Moment = () => Promise<[scenario: ScenarioInput, tick: number]>;

interface Picture {
  readonly key: string;
  /** Differs whenever the picture might. */
  readonly stamp: string;
  readonly moment: Moment;
  readonly image: HTMLImageElement;
}

const store = createStore('echelon pictures', 'pictures');
const pixelRatio = (): number => Math.min(2, devicePixelRatio);
/** Where storage is forbidden or full, pictures are drawn on each visit. */
const goWithout = (): undefined => undefined;

/** Pictures of scenes. Each is drawn in the background when it first comes into view, and kept for later visits. */
export class Pictures {
  private readonly pictures = new Map<string, Picture>();
  private readonly undrawn = new Map<Element, Picture>();
  private readonly inView = new Set<Element>();
  private readonly watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.inView[isIntersecting ? 'add' : 'delete'](target);
    this.startWorkers();
  });
  private workers = 0;

  /** The same image for as long as `version` is the same. */
  of(key: string, moment: Moment, version: string): HTMLImageElement {
    // A build's address holds a hash of its code, so another engine draws afresh.
    const stamp = `${import.meta.url} ${pixelRatio()} ${version}`;
    const known = this.pictures.get(key);
    if (known?.stamp === stamp) return known.image;
    if (known) this.drop(known);
    const image = el('img', { className: 'picture', alt: '', draggable: false });
    const picture = { key, stamp, moment, image };
    this.pictures.set(key, picture);
    void this.recall(picture);
    return image;
  }

  /** Forgets all others, so that deleted work leaves no picture behind. */
  async keepOnly(wanted: readonly string[]): Promise<void> {
    for (const picture of this.pictures.values()) if (!wanted.includes(picture.key)) this.drop(picture);
    const stored = (await keys<string>(store).catch(goWithout)) ?? [];
    const stale = stored.filter((key) => !this.pictures.has(key));
    await delMany(stale, store).catch(goWithout);
  }

  private drop({ key, image }: Picture): void {
    this.pictures.delete(key);
    this.stopWatching(image);
    URL.revokeObjectURL(image.src);
  }

  private stopWatching(image: Element): void {
    this.watcher.unobserve(image);
    this.inView.delete(image);
    this.undrawn.delete(image);
  }

  private async recall(picture: Picture): Promise<void> {
    const { key, stamp, image } = picture;
    const kept = await get<{ stamp: string; blob: Blob }>(key, store).catch(goWithout);
    if (this.pictures.get(key) !== picture) return;
    if (kept?.stamp === stamp) return void (image.src = URL.createObjectURL(kept.blob));
    this.undrawn.set(image, picture);
    this.watcher.observe(image);
  }

  /** Takes the topmost picture that is waited for. The user's own work is listed late, but stands first. */
  private takeNext(): Picture | undefined {
    const image = [...document.images].find((other) => this.inView.has(other) && this.undrawn.has(other));
    const picture = image && this.undrawn.get(image);
    if (image) this.stopWatching(image);
    return picture;
  }

  private startWorkers(): void {
    const most = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
    for (let spare = Math.min(most - this.workers, this.inView.size); spare > 0; spare--) void this.drawAll();
  }

  private async drawAll(): Promise<void> {
    this.workers++;
    const worker = new Background();
    // What is in view may change while the worker loads. If it fails to, each picture says so.
    await worker.run((jobs) => jobs.start()).catch(() => {});
    for (let picture = this.takeNext(); picture; picture = this.takeNext()) {
      // The card works without its picture, and opening it says what is wrong.
      await this.draw(picture, worker).catch(console.warn);
    }
    worker.close();
    this.workers--;
  }

  private async draw(picture: Picture, worker: Background): Promise<void> {
    const { key, stamp, moment, image } = picture;
    const [scenario, tick] = await moment();
    const blob = await worker.run((jobs) => jobs.pictureOf(scenario, tick, SIZE, pixelRatio()));
    if (this.pictures.get(key) !== picture) return;
    image.src = URL.createObjectURL(blob);
    await set(key, { stamp, blob }, store).catch(goWithout);
  }
}
