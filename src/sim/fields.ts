import * as z from 'zod';

/** No coordinate, length or speed is larger. It keeps products of them exact enough for geometry. */
export const MAX_MAGNITUDE = 1e7;

export const coordinate = z.number().min(-MAX_MAGNITUDE).max(MAX_MAGNITUDE);
export const positive = z.number().positive().max(MAX_MAGNITUDE);
export const pair = z.tuple([coordinate, coordinate]).readonly();
export const label = z.string().min(1).max(200);
