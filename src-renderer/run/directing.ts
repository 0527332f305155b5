/** What a designer does to the run on show. Those that can be refused reject with the reason. */
import type { Place } from '../../src-main/engine/pddl/diagnostic';
import type { Snapshot } from '../../src-main/engine/project/snapshot';
import type { OutsideChange } from '../../src-main/engine/regions/planning/site/views';
import type { ChangeOrder, RunStatus, TurnOrder } from '../../src-main/engine/studio/directing-views';
import { type CallOptions, call } from '../shell/bridge/call';
import { leavePlayhead, review } from './playback';
import { catchUp, restAtEnd } from './playhead';
import { inTurn } from './queue';
import { openRun, putOnShow } from './run';
import { useWorld } from './store';

/** Like `inTurn`, but the caller is given the result or the failure. */
export function askInTurn<Result>(work: (options: CallOptions) => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => void inTurn((options) => work(options).then(resolve, reject)));
}

/** Pauses between turns. A turn that waits for the designer's verdict stays, so that the worker refuses. */
export function betweenTurns<Result>(work: (options: CallOptions) => Promise<Result>): Promise<Result> {
  return askInTurn(async (options) => {
    if (!useWorld.getState().isReviewing) await leavePlayhead(options);
    try {
      return await work(options);
    } finally {
      // Even work that was refused may have found alibis.
      useWorld.setState({ status: await call('world.status') });
    }
  });
}

/** Forces or denies an action, and leaves the turn for the designer to accept. */
export function changeTurn(order: TurnOrder): Promise<void> {
  return askInTurn(async (options) => review(await call('world.changeTurn', order, options)));
}

/** Gives the change as it entered the history. */
export function changeWorld(order: ChangeOrder): Promise<OutsideChange | undefined> {
  return betweenTurns(async (options) => {
    const { status, change } = await call('world.changeWorld', order, options);
    useWorld.setState({ status });
    await restAtEnd();
    await catchUp(options);
    return change;
  });
}

export function watch(text: string): Promise<void> {
  return showStatus(() => call('world.watch', { text }));
}

export function unwatch(text: string): Promise<void> {
  return showStatus(() => call('world.unwatch', { text }));
}

function showStatus(change: () => Promise<RunStatus>): Promise<void> {
  return askInTurn(async () => useWorld.setState({ status: await change() }));
}

/** Opens a branch from just after the selected turn, or else from where the playhead stands. */
export function branchHere(newSeed: boolean): Promise<void> {
  const { selectedTurnId, shownTurnId, proposal } = useWorld.getState();
  const turnId = selectedTurnId ?? (proposal ? undefined : shownTurnId);
  return openRun((options) => call('world.branch', { turnId, newSeed }, options));
}

export function deleteBranch(id: number): Promise<void> {
  if (id === useWorld.getState().branchId) return openRun(() => call('world.deleteBranch', { id }));
  return inTurn(async () => useWorld.setState({ branches: (await call('world.deleteBranch', { id })).branches }));
}

/** Opens a branch that has played a script, or gives the line that cannot be played. A turn without an alibi is selected. */
export function runScript(file: string, text: string): Promise<{ place: Place; message: string } | undefined> {
  return askInTurn(async (options) => {
    await leavePlayhead(options);
    const outcome = await call('world.runScript', { file, text }, options);
    if (!('run' in outcome)) return outcome;
    await putOnShow(outcome.run);
    await catchUp(options);
    useWorld.setState(({ status }) => ({ selectedTurnId: status?.failure?.turnId }));
    return undefined;
  });
}

/** Opens a branch that goes on from the state. */
export function jumpTo(snapshot: Snapshot): Promise<void> {
  return openRun((options) => call('world.jump', { snapshot }, options));
}
