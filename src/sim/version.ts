/** The package's version. Recordings and the exact parts of saves hold only for the one that made them. */
export const ENGINE_VERSION = '0.2.0';
