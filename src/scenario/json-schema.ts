import * as z from 'zod/mini';
import { filePath } from './inline.ts';
import { optional } from '../sim/fields.ts';
import { scenarioSchema } from './schema.ts';

/** The schema of scenario files, for editors. It is the validator's own, with file references added. */
export function scenarioJsonSchema(): object {
  const { map, track } = scenarioSchema.shape;
  const fileReference = z.looseObject({ file: filePath });
  const fileSchema = z.extend(scenarioSchema, {
    map: optional(z.union([map.def.innerType, fileReference])),
    track: optional(z.union([track.def.innerType, fileReference])),
  });
  return {
    title: 'Echelon scenario',
    ...z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7', reused: 'ref' }),
  };
}
