import type { RequestListener, ServerResponse } from 'node:http';
import type { Simulation, StampedCommand } from '../sim/simulation.ts';

const FRAME_MS = 16;
/** A page that has stopped reading is cut off, and catches up when it connects again. */
const MOST_BUFFERED_BYTES = 64 * 1024 * 1024;

const event = (name: string, data: unknown): string => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;

/** Runs repeat exactly, so a page needs only the setup and the commands to show the race for itself. */
export class Broadcast {
  private sim!: Simulation;
  private commands: StampedCommand[] = [];
  /** Each page, with the tick and the number of commands that it has been sent. */
  private readonly pages = new Map<ServerResponse, { tick: number; commands: number }>();
  private readonly timer = setInterval(() => this.flush(), FRAME_MS).unref();

  readonly route: RequestListener = (_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    response.on('close', () => this.pages.delete(response));
    this.greet(response);
  };

  follow(sim: Simulation): void {
    this.sim = sim;
    this.commands = [];
    sim.commandListeners.add((stamped) => this.commands.push(stamped));
    for (const page of this.pages.keys()) this.greet(page);
  }

  close(): void {
    clearInterval(this.timer);
    this.flush();
    for (const page of this.pages.keys()) page.end(event('end', null));
  }

  private greet(page: ServerResponse): void {
    this.pages.set(page, { tick: 0, commands: 0 });
    page.write(event('setup', this.sim.setup));
  }

  private flush(): void {
    const { tick } = this.sim;
    for (const [page, sent] of this.pages) {
      if (page.writableLength > MOST_BUFFERED_BYTES) page.destroy();
      if (sent.tick === tick) continue;
      page.write(event('ticks', { tick, commands: this.commands.slice(sent.commands) }));
      this.pages.set(page, { tick, commands: this.commands.length });
    }
  }
}
