import { expect } from 'vitest';
import { browserTest } from './harness.ts';

browserTest('the built page starts under any base path', async ({ page, open }) => {
  await open();
  expect(await page.title()).toContain('Echelon');
});
