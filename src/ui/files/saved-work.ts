import { createStore, delMany, getMany, promisifyRequest } from 'idb-keyval';
import type { Scenario } from '../../scenario/schema.ts';
import { InputError } from '../../world/input-error.ts';
import { SceneDocument } from '../session/document.ts';
import type { WorkContent, Bookmark, Work } from '../session/work.ts';
import { type EarlierInput, migrateWork } from './earlier-work.ts';

export interface WorkSummary extends Bookmark {
  id: string;
  name: string;
  savedAt: number;
  commands: number;
  /** The claim that last wrote the content, and a mark that is new each time. */
  writer?: string;
  revision?: string;
}

/** One tab's hold on a piece of work. It lets the tab write only over what it has read or written itself. */
export interface WorkLock {
  id: string;
  writer: string;
  /** As it was read. */
  revision?: string;
  copies: number;
  /** The claim has moved to a copy that is not stored yet. A page that is left then loses that write. */
  owesCopy?: boolean;
}

export interface WorkRecord {
  name: string;
  commands: number;
  work: Work;
}

const store = createStore('echelon', 'work');
/** The last two hold work from version 0.1, until it is next changed. */
const keysOf = (id: string): string[] =>
  ['summary', 'content', 'scenario', 'inputs'].map((part) => `${part} ${id}`);
const newMark = (): string => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

/** Work that the browser has refused to store. It stays in the list for as long as the page is open. */
const refused = new Map<WorkLock, WorkRecord>();

const CHANNEL = 'echelon work';
const announcer = new BroadcastChannel(CHANNEL);

/** Hears when any tab, this one too, writes or deletes work. */
export function onWorkChange(listener: () => void): void {
  new BroadcastChannel(CHANNEL).addEventListener('message', listener);
}

export function newClaim(summary?: WorkSummary): WorkLock {
  const writer = newMark();
  return { id: summary?.id ?? writer, writer, revision: summary?.revision, copies: 0 };
}

export const hasRefusedWork = (): boolean => refused.size > 0;

function summaryOf({ id, writer }: WorkLock, { name, commands, work }: WorkRecord): WorkSummary {
  return { ...work.place, id, name, commands, savedAt: Date.now(), writer, revision: newMark() };
}

/**
 * Writes in one transaction. If another tab has changed the work since, the claim moves to a new id and both
 * versions stay. Unless `changed`, only the place is written, and work that has been deleted stays deleted.
 */
export async function keepWork(claim: WorkLock, entry: WorkRecord, changed: boolean): Promise<void> {
  const hasNews = changed || refused.has(claim) || claim.owesCopy === true;
  try {
    await store('readwrite', async (table) => {
      const done = promisifyRequest(table.transaction);
      await Promise.all([done, write(table, claim, entry, hasNews)]);
    });
    refused.delete(claim);
    claim.owesCopy = false;
  } catch (error) {
    refused.set(claim, entry);
    throw error;
  } finally {
    announcer.postMessage(claim.id);
  }
}

async function write(
  table: IDBObjectStore,
  claim: WorkLock,
  entry: WorkRecord,
  changed: boolean,
): Promise<void> {
  const stored: WorkSummary | undefined = await promisifyRequest(table.get(keysOf(claim.id)[0]));
  const overtaken = stored && stored.writer !== claim.writer && stored.revision !== claim.revision;
  if (overtaken) {
    claim.id = `${claim.writer}-${++claim.copies}`;
    claim.owesCopy = true;
  }
  const [summary, content, ...earlier] = keysOf(claim.id);
  if (changed || overtaken) {
    table.put(entry.work.content, content);
    table.put(summaryOf(claim, entry), summary);
    for (const key of earlier) table.delete(key);
  } else if (stored) table.put({ ...stored, ...entry.work.place }, summary);
}

/** Tries again to store what was refused. */
export async function keepRefusedWork(): Promise<void> {
  await Promise.all([...refused].map(([claim, entry]) => keepWork(claim, entry, true)));
}

/** Newest first. */
export async function listWork(): Promise<WorkSummary[]> {
  const stored: WorkSummary[] = await store('readonly', (table) =>
    promisifyRequest(table.getAll(IDBKeyRange.lowerBound('summary'))),
  );
  const all = [...stored, ...[...refused].map(([claim, entry]) => summaryOf(claim, entry))];
  return [...new Map(all.map((summary) => [summary.id, summary])).values()].sort(
    (a, b) => b.savedAt - a.savedAt,
  );
}

export async function readWork(id: string): Promise<Work & { document: SceneDocument; claim: WorkLock }> {
  for (const [claim, { work }] of refused)
    if (claim.id === id) return { ...work, claim, document: SceneDocument.parse(work.content.text) };
  const [summary, content, scenario, inputs = []] = (await getMany(keysOf(id), store)) as [
    WorkSummary?,
    WorkContent?,
    Scenario?,
    EarlierInput[]?,
  ];
  if (!summary || !(content || scenario))
    throw new InputError('That work is not kept in this browser. To pass a scene on, use Share or Save.');
  const document = content ? SceneDocument.parse(content.text) : migrateWork(scenario!, inputs);
  return { document, content: content ?? { text: document.text }, place: summary, claim: newClaim(summary) };
}

export async function forgetWork(id: string): Promise<void> {
  for (const claim of refused.keys()) if (claim.id === id) refused.delete(claim);
  await delMany(keysOf(id), store);
  announcer.postMessage(id);
}
