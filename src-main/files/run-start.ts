/** Saved runs of every format begin with their format and kind. */
export const RUN_START = /^\s*\{[^{[]*"kind"\s*:\s*"run"/;
/** So many of a file's first bytes are enough to tell. */
export const RUN_START_BYTES = 512;
