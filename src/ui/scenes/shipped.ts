const byName = <Value>(files: Record<string, Value>): Map<string, Value> =>
  new Map(
    Object.entries(files).map(([path, value]) => [path.replace(/^.*?scenarios\/|\.json$/g, ''), value]),
  );

/** The gallery comes whole. The test cases are fetched when one is asked for. */
export const GALLERY = byName(
  import.meta.glob<string>('../../../scenarios/gallery/*.json', {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);
export const CASES = byName(
  import.meta.glob<string>(['../../../scenarios/*/*.json', '!**/gallery/**'], {
    query: '?raw',
    import: 'default',
  }),
);
