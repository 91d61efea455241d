import { withLines } from '../../scenario/lines.ts';
import { versionNotice } from '../../scenario/replay.ts';
import type { ScenarioInput } from '../../scenario/schema.ts';
import { InputError, within } from '../../world/input-error.ts';
import { plural } from '../panels/format.ts';
import { fetched } from '../panels/on-demand.ts';
import { FIRST_SCENE, shippedText } from '../scenes/catalogue.ts';
import { SceneDocument } from '../session/document.ts';
import { Session } from '../session/session.ts';
import type { Work } from '../session/work.ts';
import type { Workbench } from '../workbench.ts';
import { Autosave } from './autosave.ts';
import { fileNameOf, savedDocument, sharedText } from './export.ts';
import { packLink, unpackLink } from './link.ts';
import { type WorkLock, hasRefusedWork, newClaim, readWork } from './saved-work.ts';
import { recall, remember } from './tab-memory.ts';
import { watchServer } from './watch.ts';

const LINK_PREFIX = '#scene=';

const sessionOf = (text: string): Session => withLines(text, () => new Session(SceneDocument.parse(text)));

function setAddress(address: string): void {
  if (new URL(address, location.href).href !== location.href) history.replaceState(null, '', address);
}

/** Opens and saves scenes. A session is built whole before it is shown, so bad input changes nothing. */
export class Library {
  readonly autosave: Autosave;
  /** Lets go of what the user is holding. The scene will not hear of it once it has been left. */
  letGo?: () => void;

  constructor(private readonly bench: Workbench) {
    this.autosave = new Autosave(bench, (id) => setAddress(`?work=${id}`));
    addEventListener('hashchange', () => location.hash.startsWith(LINK_PREFIX) && this.openLink());
    document.addEventListener('visibilitychange', () => void this.autosave.flush());
    addEventListener('beforeunload', (event) => {
      // The last moment at which a reload still takes note of a new address.
      void this.putAway();
      if (hasRefusedWork()) event.preventDefault();
    });
    addEventListener('pagehide', () => this.leave());
    // A page that was put away whole needs no memory, which would only grow stale.
    addEventListener('pageshow', ({ persisted }) => persisted && recall());
  }

  /** Opens what the page's address asks for, and the first scene if that fails. */
  async start(): Promise<void> {
    const query = new URLSearchParams(location.search);
    const { own, place } = recall() ?? {};
    try {
      if (own && place)
        return this.resume(sessionOf(own.content.text), { ...own, place }, own.claim, own.isKept);
      if (location.hash.startsWith(LINK_PREFIX)) this.openLink();
      else if (query.has('work')) await this.openWork(query.get('work')!);
      else if (query.has('open')) await this.openServed(query.get('open')!);
      else if (query.has('watch')) return watchServer(this.bench);
      else this.show(sessionOf(await shippedText(query.get('scene') ?? FIRST_SCENE)), location.href);
    } catch (error) {
      this.show(sessionOf(await shippedText(FIRST_SCENE)), location.href);
      return this.bench.report(error);
    }
    // A scene that was only being watched starts again.
    if (place) this.bench.goTo(place.paused ? place : { ...place, tick: 0 });
    else if (/^\d+$/.test(query.get('tick') ?? '')) {
      this.bench.pace.paused = true;
      this.bench.session.seek(Number(query.get('tick')));
    }
  }

  async openShipped(name: string): Promise<void> {
    this.show(sessionOf(await shippedText(name)), `?scene=${name}`);
  }

  async openFiles(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const { readFiles, sessionFromFiles } = await fetched(import('./read.ts'));
    this.show(sessionFromFiles(await readFiles(files)));
  }

  openOwn(scenario: ScenarioInput): void {
    this.show(new Session(SceneDocument.of(scenario)));
  }

  async openWork(id: string): Promise<void> {
    await this.putAway();
    const { document, claim, ...work } = await readWork(id);
    this.resume(new Session(document), work, claim, true);
  }

  save(): void {
    const { session } = this.bench;
    const saved = savedDocument(session);
    const name = fileNameOf(saved);
    const href = URL.createObjectURL(new Blob([saved.text], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
    const failed = session.run.results.filter(({ status }) => status === 'failed').length;
    const tally =
      plural(saved.scenario.expect.length, 'expectation') + (failed > 0 ? ` (${failed} failed so far)` : '');
    this.bench.say(`Saved with ${tally}.${this.warning} Run it with: echelon run ${name}`);
  }

  async share(): Promise<void> {
    const link = new URL(
      location.pathname + LINK_PREFIX + packLink(sharedText(this.bench.session)),
      location.href,
    );
    try {
      await navigator.clipboard.writeText(link.href);
      this.bench.say(`A link to this scene is on the clipboard.${this.warning}`);
    } catch {
      this.bench.notice = { text: `Copy this link:\n${link.href}`, error: false, lasting: true };
    }
  }

  private get warning(): string {
    const { draft, session } = this.bench;
    if (draft) return ' The script has an error, so this is its last good version.';
    return session.runLog.refusal
      ? ' One of its commands cannot be carried out: the Script panel shows which.'
      : '';
  }

  private openLink(): void {
    const { hash, pathname } = location;
    const session = within('Link', () => sessionOf(unpackLink(hash.slice(LINK_PREFIX.length))));
    this.show(session, pathname + hash);
  }

  /** Only a file beside the page, so that an address cannot make the browser fetch from elsewhere. */
  private async openServed(name: string): Promise<void> {
    if (!/^\w[\w.-]*$/.test(name))
      throw new InputError(`"${name}" is not the name of a file beside the page.`);
    const response = await fetch(name).catch(() => undefined);
    if (!response?.ok) throw new InputError(`${name}: the server did not send it`);
    const { readFiles, sessionFromFiles } = await fetched(import('./read.ts'));
    this.show(sessionFromFiles(await readFiles([new File([await response.blob()], name)])), location.search);
  }

  /** A scene that has no address to come back to is kept as work from the start. */
  private show(session: Session, address?: string): void {
    void this.putAway();
    this.bench.open(session);
    const claim = address === undefined ? newClaim() : undefined;
    this.autosave.begin(claim, !claim);
    setAddress(address ?? `?work=${claim!.id}`);
    const notice = versionNotice(session.scenario);
    if (notice) this.bench.say(notice);
  }

  private resume(session: Session, work: Work, claim: WorkLock, isKept: boolean): void {
    void this.putAway();
    this.bench.open(session, work);
    this.autosave.begin(claim, isKept);
    setAddress(`?work=${claim.id}`);
  }

  private putAway(): Promise<void> {
    this.letGo?.();
    return this.autosave.flush();
  }

  private leave(): void {
    const { bench, autosave } = this;
    if (!bench.session || bench.session.horizon !== undefined) return;
    void this.putAway();
    const { claim, isKept } = autosave;
    const { content, place } = bench.work;
    remember({ address: location.href, place, own: claim && { claim, content, isKept } });
  }
}
