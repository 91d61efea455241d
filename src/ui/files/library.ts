import { parseScenario } from '../../scenario/parse.ts';
import { versionNotice } from '../../scenario/replay.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { suggestExpectations } from '../../scenario/suggest.ts';
import { scenarioText } from '../../scenario/write.ts';
import { InputError, within } from '../../world/input-error.ts';
import { FIRST_SCENE, shippedScenario } from '../scenes/catalogue.ts';
import { Session } from '../session/session.ts';
import type { Workbench } from '../workbench.ts';
import { Autosave } from './autosave.ts';
import { packLink, unpackLink } from './link.ts';
import { readFile, sessionFromFiles } from './read.ts';
import { resumeWork } from './saved-work.ts';
import { watchServer } from './watch.ts';

const LINK_PREFIX = '#scene=';

/** Opens and saves scenes. A session is built whole before it is shown, so bad input changes nothing. */
export class Library {
  readonly autosave: Autosave;

  constructor(private readonly bench: Workbench) {
    this.autosave = new Autosave(bench);
    addEventListener('hashchange', () => location.hash.startsWith(LINK_PREFIX) && this.openLink());
  }

  /** Opens what the page's address asks for, and the first scene if that fails. */
  async start(): Promise<void> {
    const query = new URLSearchParams(location.search);
    try {
      if (location.hash.startsWith(LINK_PREFIX)) this.openLink();
      else if (query.has('work')) await this.openWork(query.get('work')!);
      else if (query.has('open')) await this.openServed(query.get('open')!);
      else if (query.has('watch')) {
        this.bench.open(new Session({ version: 1, name: 'Waiting for the server', duration: 1 }));
        watchServer(this.bench);
      } else this.bench.open(new Session(await shippedScenario(query.get('scene') ?? FIRST_SCENE)));
    } catch (error) {
      this.bench.open(new Session(await shippedScenario(FIRST_SCENE)));
      return this.bench.report(error);
    }
    if (!/^\d+$/.test(query.get('tick') ?? '')) return;
    this.bench.pace.paused = true;
    this.bench.session.seek(Number(query.get('tick')));
  }

  async openShipped(name: string): Promise<void> {
    this.show(new Session(await shippedScenario(name)), `?scene=${name}`);
  }

  async openFiles(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    this.openOwn(sessionFromFiles(await Promise.all(files.map((file) => readFile(file.name, file)))));
  }

  /** Shows a scene that has no address to come back to, and so is kept as work from the start. */
  openOwn(session: Session): void {
    session.changes++;
    this.show(session, location.pathname);
  }

  async openWork(id: string): Promise<void> {
    this.autosave.flush();
    this.show(await resumeWork(id), `?work=${id}`);
  }

  /** Downloads what has been played up to now, with expectations that hold for it. */
  save(): void {
    const { run } = this.bench.session;
    const played = this.played();
    const scenario = { ...played, expect: [...played.expect, ...suggestExpectations(run)] };
    const name = `${(played.name ?? 'scene')
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}]+/gu, '-')
      .slice(0, 60)}.json`;
    const href = URL.createObjectURL(new Blob([scenarioText(scenario)], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
    this.bench.say(`Saved with ${scenario.expect.length} expectations. Run it with: echelon run ${name}`);
  }

  async share(): Promise<void> {
    const { scenario, allInputs } = this.bench.session;
    const shared = allInputs.length === 0 ? scenario : this.played();
    const link = new URL(
      location.pathname + LINK_PREFIX + packLink(JSON.stringify({ ...shared, recording: undefined })),
      location.href,
    );
    try {
      await navigator.clipboard.writeText(link.href);
      this.bench.say('A link to this scene is on the clipboard.');
    } catch {
      this.bench.notice = { text: `Copy this link:\n${link.href}`, error: false, lasting: true };
    }
  }

  /** The recording alone would end on its last tick, and its expectations may be ones that the play broke. */
  private played(): Scenario {
    const { run, sim } = this.bench.session;
    const recording = run.recording();
    const view = recording.view && { ...recording.view, tick: undefined };
    return { ...recording, view, expect: sim.tick > 0 && !run.passed ? [] : recording.expect };
  }

  private openLink(): void {
    const { hash, pathname } = location;
    const session = within(
      'Link',
      () => new Session(parseScenario(unpackLink(hash.slice(LINK_PREFIX.length)))),
    );
    this.show(session, pathname + hash);
  }

  /** Only a file beside the page, so that an address cannot make the browser fetch from elsewhere. */
  private async openServed(name: string): Promise<void> {
    if (!/^\w[\w.-]*$/.test(name))
      throw new InputError(`"${name}" is not the name of a file beside the page.`);
    const response = await fetch(name).catch(() => undefined);
    if (!response?.ok) throw new InputError(`${name}: the server did not send it`);
    this.show(sessionFromFiles([await readFile(name, await response.blob())]), location.search);
  }

  private show(session: Session, address: string): void {
    this.autosave.flush();
    this.bench.open(session);
    history.replaceState(null, '', address);
    const notice = versionNotice(session.scenario);
    if (notice) this.bench.say(notice);
  }
}
