/**
 * What an object's `snapshot()` gives: all that changes in a run, as plain data. It shares the object's own arrays, so it
 * is valid only until the run goes on, and whoever takes it over copies what may change.
 */
export type SnapshotOf<Owner extends { snapshot(): unknown }> = ReturnType<Owner['snapshot']>;
