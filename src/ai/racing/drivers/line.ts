import { racer } from '../planner/racer.ts';

/** Follows the racing line at the speeds that the car allows, and leaves it for whatever is on the road. */
export const lineDriver = racer(({ line }) => line);
