import { expose } from 'comlink';
import { pictureOf } from '../paint/picture.ts';
import { trial } from '../testing/seed-result.ts';

const jobs = { trial, pictureOf, start: (): void => {} };

export type Jobs = typeof jobs;

expose(jobs);
