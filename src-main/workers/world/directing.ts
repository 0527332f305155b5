import type { DirectingMethods } from '../../contract/directing';
import { Refusal } from '../../engine/base/refusal';
import { stretchIn, timeIn } from '../../engine/regions/planning/directing/read-input';
import { ScriptFault } from '../../engine/regions/planning/directing/script-player';
import { askThePast, doingsOf } from '../../engine/regions/planning/inspection/query';
import { failureView } from '../../engine/regions/planning/inspection/turn-views';
import { forcibleActions } from '../../engine/regions/planning/region/forcible-actions';
import type { AlibiFailure } from '../../engine/regions/planning/site/site-turn';
import { lastEntry } from '../../engine/regions/planning/site/site-turn';
import { branchDifference } from '../../engine/studio/branch-difference';
import { saved } from '../../engine/studio/runs';
import type { Handlers } from '../runtime/serve';
import { changing, openRun, proposedTurn, session, status, working } from './open-session';

function noAlibi(failure: AlibiFailure): Refusal {
  return new Refusal(`the past cannot be told in that detail: ${failureView(session.world, failure).message}`);
}

export const directingHandlers: Handlers<DirectingMethods> = {
  forcible: (query) => forcibleActions(session.world, query),
  changeTurn: changing(proposedTurn, (order) => session.direct(order)),
  changeWorld: changing(
    () => ({ status: status(), change: lastEntry(session.world.history)?.change }),
    (order) => session.direct(order),
  ),
  watch: changing(status, ({ text }) => session.watches.add(session.world, text)),
  unwatch: changing(status, ({ text }) => session.watches.remove(text)),

  branch: changing(openRun, ({ turnId, newSeed }) => session.branch(turnId, newSeed)),
  deleteBranch: changing(openRun, ({ id }) => session.deleteBranch(id)),
  compareBranches: working(({ ids }) =>
    branchDifference(session.branches.worldOf(ids[0]), session.branches.worldOf(ids[1])),
  ),
  runScript: working(({ file, text }) => {
    try {
      session.runScript(file, text);
      return { run: openRun() };
    } catch (error) {
      if (error instanceof ScriptFault) return { place: error.place, message: error.message };
      throw error;
    }
  }),
  savedRun: () => [`${JSON.stringify(saved(session.branches.run))}\n`],
  openSavedRun: changing(openRun, ({ name, text }) => session.openSaved(name, text)),

  startTape: changing(openRun, ({ mode }) => session.startTape(mode)),
  tapedPath: () => session.tapedPath,
  stopTape: () => session.stopTape(),
  repertoire() {
    const { levels, life, settings } = session.world.project;
    const names = (key: 'actions' | 'predicates' | 'functions'): string[] =>
      [...new Set(levels.flatMap(({ domain }) => domain[key].map(({ name }) => name)))].sort();
    return {
      path: settings.observer.path,
      pools: [...life.pools.keys()],
      countable: { action: names('actions'), fact: names('predicates'), number: names('functions') },
    };
  },

  ask: working(({ question, limit, ...stretch }) => {
    const { world } = session;
    const [from, to] = stretchIn(world, stretch.from, stretch.to);
    const result = askThePast(world, question, from, to);
    if ('obstacles' in result) throw noAlibi(result);
    return { ...result, answers: result.answers.slice(0, limit), total: result.answers.length, from, to };
  }),
  refinePast: changing(status, ({ until }) => {
    const { world } = session;
    if (world.proposal) throw new Refusal('accept or deny the proposed turn first');
    const failure = world.lookBack(world.project.levels.length, timeIn(world, until));
    if (failure) throw noAlibi(failure);
  }),
  doings({ agent, limit, ...stretch }) {
    const { world } = session;
    const [from, to] = stretchIn(world, stretch.from, stretch.to);
    const doings = doingsOf(world, agent, from, to);
    const isFinest = world.project.levels.every(({ number }) => (world.firstUnexplained(number)?.start ?? to) >= to);
    return { doings: doings.slice(-limit), total: doings.length, isFinest };
  },
  failedGoals({ limit }) {
    const { goals } = session.world.project.life;
    const all = session.world.failedGoals().toSorted((one, other) => other.times - one.times);
    const failed = all.slice(0, limit).map((each) => ({ ...each, place: goals[each.index ?? -1]?.place }));
    return { failed, total: all.length };
  },
  counters: () => [...session.world.counters()],
  status,
};
