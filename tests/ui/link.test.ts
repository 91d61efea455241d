import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { MAX_UNPACKED_BYTES, packLink, unpackLink } from '../../src/ui/files/link.ts';
import { InputError } from '../../src/world/input-error.ts';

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
  const junk = fc.oneof(
    fc.string(),
    fc.uint8Array({ size: 'large' }).map((bytes) => Buffer.from(bytes).toString('base64url')),
  );
  fc.assert(
    fc.property(junk, (packed) => {
      try {
        return typeof unpackLink(packed) === 'string';
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('links past the limits are refused, going in and coming out', () => {
  const swollen = Buffer.from(deflateSync(new Uint8Array(3 * MAX_UNPACKED_BYTES))).toString('base64url');
  expect(() => unpackLink(swollen)).toThrow(/unpacks to more than the limit of 4 MB/);
  expect(() => unpackLink('A'.repeat(40_000))).toThrow(/longer than the limit/);
  expect(() => packLink(fc.sample(fc.double(), { seed: 1, numRuns: 6000 }).join())).toThrow(
    /too large for a link/,
  );
});
