import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
} from '@codemirror/autocomplete';
import { getLocation } from 'jsonc-parser';
import {
  type CompletionItem,
  getLanguageService,
  type JSONDocument,
  TextDocument,
  type TextEdit,
} from 'vscode-json-languageservice';
import * as z from 'zod/mini';
import { type Scenario, scenarioSchema } from '../../scenario/schema.ts';

/** The service offers only the choices of a union that fit best so far, so each union lists all of its kinds. */
function listKinds({
  zodSchema,
  jsonSchema,
}: {
  zodSchema: z.core.$ZodType;
  jsonSchema: z.core.JSONSchema.BaseSchema;
}): void {
  if (!(zodSchema instanceof z.ZodMiniDiscriminatedUnion)) return;
  const { discriminator } = zodSchema.def as z.core.$ZodDiscriminatedUnionDef;
  const kinds = [...zodSchema._zod.propValues[discriminator]].filter((kind) => typeof kind === 'string');
  jsonSchema.properties = { [discriminator]: { enum: kinds } };
}

const SCHEMA = JSON.stringify(
  z.toJSONSchema(scenarioSchema, { io: 'input', target: 'draft-7', reused: 'ref', override: listKinds }),
);
// Whatever address a file gives as its `$schema`, it gets this one, and nothing is fetched.
const service = getLanguageService({ schemaRequestService: async () => SCHEMA });
service.configure({ allowComments: true, schemas: [{ uri: 'echelon:scenario', fileMatch: ['*'] }] });

function parse(text: string): [TextDocument, JSONDocument] {
  const document = TextDocument.create('echelon:/scene.json', 'jsonc', 0, text);
  return [document, service.parseJSONDocument(document)];
}

/** The user's own names that may stand under a key. */
function namesFor(key: unknown, { units, cars, balls, commands }: Scenario): string[] {
  const named = (sets: readonly { name?: string }[], adds: string): string[] =>
    [...sets, ...commands.filter((command) => command.do === adds)].flatMap(
      (set) => Reflect.get(set, 'name') ?? [],
    );
  const [unit, car, ball] = [named(units, 'spawn'), named(cars, 'addCars'), named(balls, 'addBalls')];
  const byKey = new Map<unknown, string[]>(
    Object.entries({ units: unit, target: unit, select: unit, car, ball, of: [...unit, ...car, ...ball] }),
  );
  return [...new Set(byKey.get(key))];
}

/**
 * The service writes snippets as language servers do: `$1` for a field, and a backslash before `$`, `}` and
 * itself. One with no field gets one at its end, which is where the cursor then goes.
 */
function toSnippet(template: string): string {
  const fielded = /\$\{?\d/.test(template) ? template : `${template}$0`;
  return fielded.replaceAll(/\\([$\\])|\$(\d)/g, (_, escaped, field) => escaped ?? `\${${field}}`);
}

function toCompletion(
  { label, documentation, textEdit }: CompletionItem,
  document: TextDocument,
): Completion {
  const { range, newText } = textEdit as TextEdit;
  const tail = document.getText().length - document.offsetAt(range.end);
  return {
    label: label.replaceAll('"', ''),
    info: typeof documentation === 'string' ? documentation : documentation?.value,
    apply: (view, completion) =>
      snippet(toSnippet(newText))(
        view,
        completion,
        document.offsetAt(range.start),
        view.state.doc.length - tail,
      ),
  };
}

/** Keys and values from the schema, and the names of the scenario's sets. */
export async function complete(
  context: CompletionContext,
  scenario: Scenario,
): Promise<CompletionResult | null> {
  const word = context.matchBefore(/"[\w ]*|\w+/);
  const text = context.state.doc.toString();
  const { path, isAtPropertyKey, previousNode } = getLocation(text, context.pos);
  const isPastString =
    previousNode && previousNode.offset + previousNode.length === context.pos && word?.text === '"';
  if ((!word || isPastString) && !context.explicit) return null;

  const [document, json] = parse(text);
  const found = await service.doComplete(document, document.positionAt(context.pos), json);
  const items = found?.items ?? [];
  for (const { textEdit } of isAtPropertyKey ? items : []) {
    const edit = textEdit as TextEdit;
    // The service leaves out the colon where it cannot guess at the value.
    const hasColon =
      edit.newText.includes(':') || /^\s*:/.test(text.slice(document.offsetAt(edit.range.end)));
    if (!hasColon) edit.newText += ': ';
  }
  if (!isAtPropertyKey && path.length > 1 && previousNode?.type === 'string') {
    const [start, end] = [previousNode.offset, previousNode.offset + previousNode.length];
    const range = { start: document.positionAt(start), end: document.positionAt(end) };
    for (const label of namesFor(
      path.findLast((step) => typeof step === 'string'),
      scenario,
    ))
      items.push({
        label,
        textEdit: { range, newText: JSON.stringify(label).replaceAll(/[$\\}]/g, '\\$&') },
      });
  }
  const from = word ? word.from + Number(word.text.startsWith('"')) : context.pos;
  return { from, options: items.map((item) => toCompletion(item, document)), validFor: /^\w*$/ };
}

/** What the schema says of the key or value at an offset. */
export async function explainAt(text: string, offset: number): Promise<string | undefined> {
  const [document, json] = parse(text);
  const node = json.getNodeFromOffset(offset);
  const isKey = node?.parent?.type === 'property' && node.parent.keyNode === node;
  const value = isKey ? node.parent.valueNode : node;
  const schemas = await service.getMatchingSchemas(document, json);
  return schemas.find((match) => match.node === value && match.schema.description)?.schema.description;
}
