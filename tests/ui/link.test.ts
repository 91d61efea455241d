import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { MAX_UNPACKED_BYTES, packLink, unpackLink } from '../../src/ui/files/link.ts';
import { shareAccepted } from '../fuzz.ts';
import { medley } from '../scenario/samples.ts';

test('any text comes back from a link, which needs no escaping', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', size: 'large' }), (text) => {
      expect(packLink(text)).toMatch(/^[\w-]+$/);
      expect(unpackLink(packLink(text))).toBe(text);
    }),
    { seed: 1 },
  );
});

test('a damaged link gives text or an input error, and nothing else', () => {
  const link = packLink(JSON.stringify(medley()));
  const damage = fc.tuple(fc.nat(link.length), fc.nat(3), fc.string({ maxLength: 3 }));
  const share = shareAccepted(damage, 300, ([at, cut, added]) =>
    expect(unpackLink(link.slice(0, at) + added + link.slice(at + cut))).toBeTypeOf('string'),
  );
  // Both ends are reached, which random text would not do.
  expect(share).toBeGreaterThan(0);
  expect(share).toBeLessThan(1);
});

test('links past the limits are refused, going in and coming out', () => {
  const swollen = Buffer.from(deflateSync(new Uint8Array(3 * MAX_UNPACKED_BYTES))).toString('base64url');
  expect(() => unpackLink(swollen)).toThrow(/unpacks to more than the limit of 4 MB/);
  expect(() => unpackLink('A'.repeat(40_000))).toThrow(/longer than the limit/);
  expect(() => packLink(fc.sample(fc.double(), { seed: 1, numRuns: 6000 }).join())).toThrow(
    /too large for a link/,
  );
});
