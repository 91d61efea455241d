import { type Command, Option } from 'commander';
import Papa from 'papaparse';
import { bodiesOf } from '../scenario/bodies.ts';
import type { Simulation } from '../sim/simulation.ts';
import { OutputFile } from './files.ts';
import { wholeNumber } from './options.ts';

const HEADER = 'tick,time,id,group,x,y,heading,speed,kind\n';
const BUFFER_BYTES = 1 << 20;
/** More than the longest row, whose name of 200 characters may take 3 bytes each. */
const ROW_BYTES = 2048;
const DECIMALS = 6;
const SCALE = 1e6;
const [COMMA, MINUS, POINT, ZERO] = Buffer.from(',-.0');

export interface TraceOptions {
  trace?: string;
  traceEvery: number;
}

export function addTraceOptions(command: Command): Command {
  const every = new Option('--trace-every <ticks>', 'ticks between rows of the trace');
  return command
    .option('--trace <file.csv>', 'write where every body is, tick by tick')
    .addOption(every.argParser(wholeNumber(1)).default(1));
}

/** Streams rows of CSV. It writes the present tick at once; call `sample` after each step, then `commit`. */
export class TraceWriter {
  private readonly file: OutputFile;
  private readonly buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  private used = 0;
  private readonly cells = new Map<string, Buffer>();
  private readonly endings = {
    unit: Buffer.from('unit\n'),
    car: Buffer.from('car\n'),
    ball: Buffer.from('ball\n'),
  };

  constructor(
    path: string,
    private readonly sim: Simulation,
    private readonly every: number = 1,
  ) {
    this.file = new OutputFile(path);
    this.file.write(HEADER);
    this.sample();
  }

  sample(): void {
    const { tick, time } = this.sim;
    if (tick % this.every !== 0) return;
    const start = Buffer.from(`${tick},${time.toFixed(DECIMALS)},`);
    for (const body of bodiesOf(this.sim)) {
      if (this.used > BUFFER_BYTES - ROW_BYTES) this.flush();
      this.bytes(start);
      this.digits(body.id, 1, COMMA);
      this.bytes(this.cellFor(body.set));
      this.decimal(body.x);
      this.decimal(body.y);
      this.decimal(body.heading);
      this.decimal(body.speed);
      this.bytes(this.endings[body.kind]);
    }
  }

  commit(): void {
    this.flush();
    this.file.commit();
  }

  private cellFor(name: string): Buffer {
    let cell = this.cells.get(name);
    if (!cell)
      this.cells.set(name, (cell = Buffer.from(`${Papa.unparse([[name]], { escapeFormulae: true })},`)));
    return cell;
  }

  private bytes(source: Buffer): void {
    const { buffer, used } = this;
    for (let index = 0; index < source.length; index++) buffer[used + index] = source[index];
    this.used += source.length;
  }

  /** `toFixed` and joining strings would cost several times as much as the tick that the rows describe. */
  private decimal(value: number): void {
    if (!(Math.abs(value) < 2e9)) return this.bytes(Buffer.from(`${value},`));
    const scaled = Math.round(Math.abs(value) * SCALE);
    const whole = Math.floor(scaled / SCALE);
    if (value < 0 && scaled > 0) this.buffer[this.used++] = MINUS;
    this.digits(whole | 0, 1, POINT);
    this.digits((scaled - whole * SCALE) | 0, DECIMALS, COMMA);
  }

  private digits(value: number, leastCount: number, ending: number): void {
    let count = leastCount;
    if (leastCount === 1) for (let rest = value; rest >= 10; rest = (rest / 10) | 0) count++;
    const { buffer, used } = this;
    for (let index = used + count - 1, rest = value; index >= used; index--) {
      const higher = (rest / 10) | 0;
      buffer[index] = ZERO + rest - higher * 10;
      rest = higher;
    }
    buffer[used + count] = ending;
    this.used += count + 1;
  }

  private flush(): void {
    this.file.write(this.buffer.subarray(0, this.used));
    this.used = 0;
  }
}
