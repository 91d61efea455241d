import type { SceneDocument } from '../session/document.ts';
import type { TextDraft } from '../session/work.ts';
import type { Workbench } from '../workbench.ts';
import { type WorkLock, hasRefusedWork, keepRefusedWork, keepWork, newClaim } from './saved-work.ts';

const LEAST_GAP_MS = 500;
/** With no change, only the place on the timeline is out of date. */
const IDLE_GAP_MS = 10_000;
/** Writing out a large document takes no more than one part in this many of the time. */
const TIME_SHARE = 20;

interface Version {
  document: SceneDocument;
  draft?: TextDraft;
}

/** Keeps whatever the user has changed in the browser. */
export class Autosave {
  /** Undefined while the scene is as it was opened, and can be opened again from its address. */
  claim?: WorkLock;
  /** The last version sent to the store, and the last that it is known to hold. */
  private sent?: Version;
  private kept?: Version;
  private lastWrite = { time: -Infinity, cost: 0 };
  private warned = false;

  /** `onClaim` hears the id of the work that is showing, whenever that may have changed. */
  constructor(
    private readonly bench: Workbench,
    private readonly onClaim: (id: string) => void,
  ) {}

  /** Whether the store holds the present version, or there is nothing to hold. */
  get isKept(): boolean {
    return this.isPresent(this.kept) && !hasRefusedWork();
  }

  /** Call when the workbench has opened another scene. */
  begin(claim: WorkLock | undefined, isKept: boolean): void {
    this.claim = claim;
    this.sent = this.kept = isKept ? this.version() : undefined;
    this.lastWrite = { time: isKept && claim ? performance.now() - LEAST_GAP_MS : -Infinity, cost: 0 };
  }

  /** Call each frame. */
  update(): void {
    const { time, cost } = this.lastWrite;
    const gap = this.isPresent(this.sent) ? IDLE_GAP_MS : LEAST_GAP_MS;
    if (performance.now() - time >= Math.max(gap, TIME_SHARE * cost)) void this.flush();
  }

  async flush(): Promise<void> {
    const { bench } = this;
    const start = performance.now();
    // A server's race is its own to keep, and Save still takes a copy.
    if (!bench.session || bench.session.horizon !== undefined) return;
    const changed = !this.isPresent(this.sent);
    if (!changed && !this.claim && !hasRefusedWork()) return;
    const writing = changed || this.claim ? this.write((this.claim ??= newClaim()), changed) : undefined;
    this.lastWrite = { time: start, cost: performance.now() - start };
    try {
      await writing;
      await keepRefusedWork();
      if (this.warned) bench.say('Your work is kept in this browser again.');
      this.warned = false;
    } catch (error) {
      if (!this.warned) this.warn(error as Error);
      this.warned = true;
    }
  }

  private async write(claim: WorkLock, changed: boolean): Promise<void> {
    const { bench } = this;
    const { name = 'Untitled', commands } = bench.session.scenario;
    const [version, { id }] = [(this.sent = this.version()), claim];
    this.onClaim(id);
    await keepWork(claim, { name, commands: commands.length, work: bench.work }, changed);
    if (claim !== this.claim) return;
    this.kept = version;
    if (claim.id === id) return;
    this.onClaim(claim.id);
    bench.say('Another tab has changed this work, so this tab goes on with a copy. Both are in the gallery.');
  }

  private warn({ name }: Error): void {
    const text =
      name === 'QuotaExceededError'
        ? "This browser's storage is full, so your work is not being kept. Delete some in the gallery, or use Save before you leave."
        : `This browser cannot keep your work (${name}). Use Save before you leave.`;
    this.bench.notice = { text, error: true, lasting: true };
  }

  private version(): Version {
    return { document: this.bench.session.document, draft: this.bench.draft };
  }

  private isPresent(version: Version | undefined): boolean {
    return version?.document === this.bench.session.document && version.draft === this.bench.draft;
  }
}
