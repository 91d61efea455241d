export const GAITS = ['walker', 'worker', 'tank', 'boat', 'amphibian', 'flyer'] as const;

export type Gait = (typeof GAITS)[number];
