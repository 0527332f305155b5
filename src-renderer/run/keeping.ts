/** Keeps directed runs in the profile, now and then and when their project is left, and brings them back. */
import { type CallOptions, call } from '../shell/bridge/call';
import { errorText, toast } from '../shell/ui/toast';
import { addKeeper } from '../shell/workspace/keeping';
import { interrupt } from './queue';
import { hasWorld, useWorld } from './store';

/** A crash can lose this much directing, or more of a run that is slow to save. */
const SHORTEST_REST_MS = 3000;
/** While a run keeps changing, keeping it takes about one part in this many of the time. */
const REST_FACTOR = 50;
const LONGEST_REST_MS = 120_000;
/** Work that holds up the leaving of a project for this long is stopped. */
const PATIENCE_MS = 2000;

/** The project whose world the worker holds. */
let root: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let restMs = SHORTEST_REST_MS;
let hasWarned = false;
/** While the world is loaded again, this is the outcome of the keeping that came just before. */
let keptBeforeLoad: Promise<string | undefined> | undefined;

/** Resolves when the directed runs are on disk, or with the reason why they are not. */
export async function keepRuns(): Promise<string | undefined> {
  clearTimeout(timer);
  timer = undefined;
  if (root === undefined || !hasWorld()) return undefined;
  return call('runs.keep', { root }).then(() => undefined, errorText);
}

/**
 * Keeps the runs, and then does a load. No run can change during a load, so leaving need not wait for it, which in a
 * large world takes long.
 */
export async function keepAndLoad<Result>(load: () => Promise<Result>): Promise<Result> {
  keptBeforeLoad = keepRuns();
  try {
    await keptBeforeLoad;
    return await load();
  } finally {
    keptBeforeLoad = undefined;
  }
}

/** Call this when a project's world has been loaded anew. The branch that was on show is shown again. */
export async function restoreRuns(project: string, options: CallOptions): Promise<void> {
  root = project;
  const { names, shownId, setAside } = await call('runs.restore', { root });
  if (setAside) {
    const cause = setAside.isNewer ? 'was written by a newer version of Alibi Studio' : 'is damaged';
    toast(`The file of your directed runs ${cause}, and cannot be read. It is kept as ${setAside.path}`, {
      tone: 'error',
    });
  }
  if (names.length > 0) toast(`Your directed runs are back: ${names.map((name) => `"${name}"`).join(', ')}.`);
  if (shownId !== undefined && !options.stop?.aborted) await call('world.switchBranch', { id: shownId }, options);
}

export function startKeeping(): void {
  addKeeper('Directed runs', () => {
    if (keptBeforeLoad) return keptBeforeLoad;
    const giveUp = setTimeout(interrupt, PATIENCE_MS);
    return keepRuns().finally(() => clearTimeout(giveUp));
  });
  useWorld.subscribe(() => {
    timer ??= setTimeout(keepInPassing, restMs);
  });
}

async function keepInPassing(): Promise<void> {
  const start = performance.now();
  const fault = await keepRuns();
  restMs = Math.min(LONGEST_REST_MS, Math.max(SHORTEST_REST_MS, (performance.now() - start) * REST_FACTOR));
  // A worker that was lost meanwhile has its own notice.
  if (fault && !hasWarned && hasWorld())
    toast(`Directed runs cannot be kept safe from a crash: ${fault}`, { tone: 'error' });
  hasWarned = fault !== undefined;
}
