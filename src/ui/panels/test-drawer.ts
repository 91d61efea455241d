import type { Workbench } from '../workbench.ts';
import { el, type Panel } from './dom.ts';
import { expectationForm } from './expectation-form.ts';
import { expectations } from './expectations.ts';
import { seeds } from './seeds.ts';

export function testDrawer(bench: Workbench): Panel {
  const parts = [expectations(bench), expectationForm(bench), seeds(bench)];
  return {
    element: el('div', 'stack test', ...parts.map(({ element }) => element)),
    refresh: () => parts.forEach((part) => part.refresh!()),
  };
}
