/** The keys that move the observer, in every kind of world. */

/** For each `KeyboardEvent.code`, this gives how the key steers: ahead, right, up, turn left and look up. */
const KEYS = new Map([
  ['KeyW', [1, 0, 0, 0, 0]],
  ['KeyS', [-1, 0, 0, 0, 0]],
  ['KeyD', [0, 1, 0, 0, 0]],
  ['KeyA', [0, -1, 0, 0, 0]],
  ['KeyE', [0, 0, 1, 0, 0]],
  ['KeyQ', [0, 0, -1, 0, 0]],
  ['ArrowLeft', [0, 0, 0, 1, 0]],
  ['ArrowRight', [0, 0, 0, -1, 0]],
  ['ArrowUp', [0, 0, 0, 0, 1]],
  ['ArrowDown', [0, 0, 0, 0, -1]],
]);

/** How many seconds each direction was steered for. A negative number means the opposite direction. */
export type Steering = [ahead: number, right: number, up: number, turnLeft: number, lookUp: number];

let request = 0;
const held = new Set<string>();

/** Returns whether the key is one that steers. `steer` is called on each frame for as long as any is held. */
export function holdKey(code: string, steer: (steering: Steering) => void): boolean {
  if (!KEYS.has(code)) return false;
  const isFirst = held.size === 0;
  if (held.has(code)) return true;
  held.add(code);
  const step = (seconds: number): boolean => {
    const along = (axis: number): number =>
      [...held].reduce((sum, each) => sum + (KEYS.get(each)?.[axis] ?? 0), 0) * seconds;
    if (held.size > 0) steer([along(0), along(1), along(2), along(3), along(4)]);
    return held.size > 0;
  };
  step(1 / 30);
  if (isFirst) animate((_, seconds) => step(seconds));
  return true;
}

/** Releases a key, or every key if no code is given. */
export function releaseKey(code?: string): void {
  if (code === undefined) held.clear();
  else held.delete(code);
}

export function stopMoving(): void {
  cancelAnimationFrame(request);
  held.clear();
}

/** Runs `step` on each animation frame for as long as it returns true. It replaces any animation that was running. */
export function animate(step: (elapsedMs: number, seconds: number) => boolean): void {
  cancelAnimationFrame(request);
  const start = performance.now();
  let last = start;
  const tick = (): void => {
    const now = performance.now();
    if (step(now - start, Math.min(now - last, 200) / 1000)) request = requestAnimationFrame(tick);
    last = now;
  };
  request = requestAnimationFrame(tick);
}
