import type { Session } from '../session/session.ts';
import type { Workbench } from '../workbench.ts';
import { keepWork } from './saved-work.ts';

const LEAST_GAP_MS = 500;
/** With no new command, only the place on the timeline is out of date. */
const IDLE_GAP_MS = 10_000;

/** Keeps whatever the user has changed, and points the page's address at it so that a reload returns to it. */
export class Autosave {
  private saved?: { session: Session; changes: number; time: number };
  private warned = false;

  constructor(private readonly bench: Workbench) {
    document.addEventListener('visibilitychange', () => this.flush());
    addEventListener('pagehide', () => this.flush());
  }

  /** Call each frame. */
  update(): void {
    const { session } = this.bench;
    const { saved } = this;
    if (saved?.session !== session) {
      // Undoing a track edit brings back an earlier session, which may hold the only copy of later commands.
      if (saved && saved.changes !== saved.session.changes) this.save(saved.session);
      this.saved = { session, changes: 0, time: -Infinity };
      return this.flush();
    }
    const gap = saved.changes === session.changes ? IDLE_GAP_MS : LEAST_GAP_MS;
    if (performance.now() - saved.time > gap) this.flush();
  }

  flush(): void {
    const { session } = this.bench;
    if (!session || session.changes === 0) return;
    this.saved = { session, changes: session.changes, time: performance.now() };
    const address = `?work=${this.save(session)}`;
    if (location.search !== address) history.replaceState(null, '', address);
  }

  private save(session: Session): string {
    session.workId ??= `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
    keepWork(session, session.workId).catch((error: Error) => {
      if (!this.warned)
        this.bench.say(`This browser cannot keep your work (${error.name}). Use Save before you leave.`);
      this.warned = true;
    });
    return session.workId;
  }
}
