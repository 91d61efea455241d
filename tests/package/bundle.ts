import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';

export interface Bundle {
  /** Minified and gzipped, without Excalibur. */
  kilobytes: number;
  /** The packages that it leaves to be imported. */
  imports: string[];
  /** The files that gave it code. */
  modules: string[];
}

/** What a game's Vite build takes in for these names from an entry of the built package. */
export async function bundleOf(names: string, entry: string): Promise<Bundle> {
  const input = resolve('game.js');
  const code = `import { ${names} } from '${entry}';\nconsole.log(${names});`;
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'game',
        resolveId: (id) => (id === input ? id : undefined),
        load: (id) => (id === input ? code : undefined),
      },
    ],
    build: { write: false, rolldownOptions: { input, external: ['excalibur'] } },
  })) as Rolldown.RolldownOutput;
  const [{ code: bundled, imports, modules }] = output;
  return {
    kilobytes: gzipSync(bundled).length / 1000,
    imports,
    modules: Object.keys(modules).filter((id) => modules[id].renderedLength > 0),
  };
}
