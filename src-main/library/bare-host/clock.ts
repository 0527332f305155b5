// The build replaces the names `globalThis` and `performance` in every file, this one included.
const hostClock: { now?: unknown } | undefined = new Function('return this.performance')();

/** Stands for `performance` in the single-file builds. Without the host's own, it counts only whole milliseconds. */
export const clock = typeof hostClock?.now === 'function' ? hostClock : Date;
