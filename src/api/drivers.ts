export { type Action, defineDriver, type Driver, type DriverView } from '../ai/racing/driver.ts';
export type { Thing } from '../ai/racing/thing.ts';
export type { RacingLine } from '../ai/racing/line/racing-line.ts';
export type { Scan } from '../vehicles/sensors/lidar.ts';
export type { Readings, SensorOptions } from '../vehicles/sensors/sensors.ts';
export { type EnvironmentOptions, RaceEnvironment, type StepResult } from '../sim/driving/environment.ts';
export { type LineOptions, racingLine } from '../sim/driving/plan-line.ts';
