import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseAst } from 'vite';

const modules = new Map();

/** What a declaration file declares, imports and passes on. */
function moduleAt(file) {
  if (modules.has(file)) return modules.get(file);
  const module = { declared: new Map(), imported: new Map(), exported: [], stars: [] };
  modules.set(file, module);
  for (const node of parseAst(readFileSync(file, 'utf8'), { lang: 'dts' }).body) {
    const from =
      node.source?.value.startsWith('.') && join(dirname(file), node.source.value.replace(/\.ts$/, '.d.ts'));
    if (node.type === 'ExportAllDeclaration') module.stars.push(from);
    const isExport = node.type === 'ExportNamedDeclaration';
    for (const { local, imported, exported } of node.specifiers ?? []) {
      if (from) module.imported.set((exported ?? local).name, [from, (imported ?? local).name]);
      if (isExport) module.exported.push(exported.name);
    }
    const declaration = node.declaration ?? node;
    for (const part of declaration.declarations ?? [declaration]) {
      if (!part.id?.name) continue;
      module.declared.set(part.id.name, part);
      if (isExport) module.exported.push(part.id.name);
    }
  }
  return module;
}

function resolve(file, name) {
  const { declared, imported } = moduleAt(file);
  if (declared.has(name)) return { file, name, node: declared.get(name) };
  return imported.has(name) ? resolve(...imported.get(name)) : undefined;
}

function exportsOf(file) {
  const { exported, stars } = moduleAt(file);
  return [...exported.flatMap((name) => resolve(file, name) ?? []), ...stars.flatMap(exportsOf)];
}

/** The types that a parameter, a result or a field is declared with. What an alias is built from is its own business. */
function* namesIn(node, inSignature = false) {
  if (typeof node !== 'object' || !node || ['private', 'protected'].includes(node.accessibility)) return;
  if (inSignature && node.type === 'TSTypeReference') yield node.typeName.name;
  if (node.type === 'TSInterfaceHeritage') yield node.expression.name;
  if (node.superClass) yield node.superClass.name;
  for (const child of Object.values(node))
    yield* namesIn(child, inSignature || node.type === 'TSTypeAnnotation');
}

/** "A uses B" for each type of the package's own that a public signature names and no entry exports. */
export function unexportedTypes(entries, opaque) {
  const all = entries.flatMap(exportsOf);
  const nodes = new Set(all.map(({ node }) => node));
  const uses = all
    .filter(({ name }) => !opaque.includes(name))
    .flatMap(({ file, name, node }) =>
      [...namesIn(node)]
        .flatMap((used) => resolve(file, used) ?? [])
        .filter((used) => !nodes.has(used.node))
        .map((used) => `${name} uses ${used.name} (${used.file})`),
    );
  return [...new Set(uses)];
}
