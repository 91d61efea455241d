import * as z from 'zod';
import { filePath } from './parse.ts';
import { scenarioSchema } from './schema.ts';

/** The schema of scenario files, for editors. It is the validator's own, with file references added. */
export function scenarioJsonSchema(): object {
  const { map, track } = scenarioSchema.shape;
  const fileReference = z.looseObject({ file: filePath });
  const fileSchema = scenarioSchema.extend({
    map: z.union([map.unwrap(), fileReference]).optional(),
    track: z.union([track.unwrap(), fileReference]).optional(),
  });
  return {
    title: 'Echelon scenario',
    ...z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7', reused: 'ref' }),
  };
}
