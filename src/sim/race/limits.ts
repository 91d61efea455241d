// Apart from the schema, so that the command line can check its options without loading the engine.
export const MAX_CARS = 2000;
