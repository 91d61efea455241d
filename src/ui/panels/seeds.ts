import { SEEDS, SeedSweep } from '../testing/seed-sweep.ts';
import type { SeedResult } from '../testing/seed-result.ts';
import { vitestText } from '../testing/vitest-text.ts';
import type { Workbench } from '../workbench.ts';
import { button, el, type Panel, setText } from './dom.ts';

function summaryOf({ trials, running }: SeedSweep): string {
  const done = trials.filter((trial) => trial !== undefined);
  const failed = done.filter(({ failure }) => failure).length;
  if (done.length === SEEDS)
    return failed === 0 ? `All ${SEEDS} seeds pass.` : `${failed} of ${SEEDS} seeds fail.`;
  return `${running ? 'Running' : 'Stopped'}: ${done.length} of ${SEEDS} done, ${failed} failed.`;
}

/** Runs the document on many seeds, opens one that fails, and copies the document as a test. */
export function seeds(bench: Workbench): Panel {
  let sweep: SeedSweep | undefined;
  const firstFailure = (): SeedResult | undefined => sweep?.trials.find((trial) => trial?.failure);

  function startOrStop(): void {
    if (sweep?.running) return sweep.stop();
    sweep = new SeedSweep(bench.session.scenario);
  }

  function open({ seed, failure }: SeedResult): void {
    const { session } = bench;
    const tick = failure?.tick ?? 0;
    if (seed === session.scenario.seed) session.seek(tick);
    else bench.change((source) => ({ ...source, seed }), tick);
    bench.pace.paused = failure !== undefined;
    bench.testing = { ...bench.testing, examined: undefined };
  }

  async function copy(): Promise<void> {
    const text = vitestText(bench.session.document, sweep && SEEDS);
    try {
      await navigator.clipboard.writeText(text);
      bench.say(
        `A vitest test${sweep ? ` of ${SEEDS} seeds` : ''} is on the clipboard. Paste it into a .test.ts file.`,
      );
    } catch {
      bench.notice = { text: `// Copy this test:\n${text}`, error: false, lasting: true };
    }
  }

  const run = button(`Run on ${SEEDS} seeds`, startOrStop, { icon: 'play' });
  const cells = Array.from({ length: SEEDS }, (_, index) =>
    button(`${index + 1}`, () => open(sweep!.trials[index]!)),
  );
  const summary = el('p', { role: 'status' });
  const openFirst = button('Open the first failure', () => open(firstFailure()!));
  const outcome = el('div', 'stack', el('div', 'seeds', ...cells), summary, openFirst);
  const copier = button('Copy as a vitest test', () => void copy(), { icon: 'copy' });
  const element = el('div', 'stack actions', el('h3', {}, 'The whole scene'), run, outcome, copier);
  return {
    element,
    refresh() {
      const { scenario } = bench.session;
      if (sweep && !sweep.holdsFor(scenario)) {
        sweep.stop();
        sweep = undefined;
      }
      run.disabled = copier.disabled = scenario.expect.length === 0;
      setText(
        run.lastElementChild!,
        (run.ariaLabel = sweep?.running ? 'Stop the seeds' : `Run on ${SEEDS} seeds`),
      );
      outcome.hidden = !sweep;
      if (!sweep) return;
      sweep.trials.forEach((trial, index) => {
        const status = !trial ? 'waiting' : trial.failure ? 'failed' : 'passed';
        const ariaLabel = `Seed ${index + 1}, ${status}`;
        const ariaCurrent = `${scenario.seed === index + 1}`;
        Object.assign(cells[index], {
          className: status,
          disabled: !trial,
          ariaLabel,
          ariaCurrent,
          title: trial?.failure?.reason ?? '',
        });
      });
      setText(summary, summaryOf(sweep));
      openFirst.hidden = !firstFailure();
    },
  };
}
