import type { OpenRun, WorldArea } from '../../src-preload/contract/world';
import { type Job, UNWATCHED } from '../engine/jobs/job';
import { historyFile } from '../engine/worlds/planning/history-file';
import { indexAtTime, neighbourOf } from '../engine/worlds/planning/inspection/seeking';
import { actionsView, actionVerdicts, factsView } from '../engine/worlds/planning/inspection/state-views';
import { timelineView } from '../engine/worlds/planning/inspection/timeline';
import { trailOf } from '../engine/worlds/planning/inspection/trail';
import { proposalView, turnDetail, worldStatus, worldView } from '../engine/worlds/planning/inspection/turn-views';
import { Session } from '../engine/worlds/planning/session';
import type { WorldStatus } from '../engine/worlds/views';
import { type Handlers, serve } from './serve';

/** A session outlives its calls, so its job passes everything on to that of the call being answered. */
let current: Job = UNWATCHED;
const job: Job = { shouldStop: () => current.shouldStop(), report: (progress) => current.report(progress) };
let session = new Session(job);

function openRun(): OpenRun {
  const { world, branches, branchId } = session;
  return {
    world: worldView(world),
    status: worldStatus(world),
    branchId,
    branches: branches.map(({ id, name }) => ({ id, name })),
  };
}

/** A handler that changes the session, and answers with a view of it. */
function changing<Argument, View>(
  view: () => View,
  change: (args: Argument) => unknown,
): (args: Argument, job: Job) => View {
  return (args, callJob) => {
    current = callJob;
    try {
      change(args);
      return view();
    } finally {
      current = UNWATCHED;
    }
  };
}

const status = (): WorldStatus => worldStatus(session.world);

const handlers: Handlers<WorldArea> = {
  load({ source, isNew }, callJob) {
    current = callJob;
    if (isNew) session = new Session(job);
    const { diagnostics, outcome } = session.load(source);
    if (outcome === 'refused') return { diagnostics };
    return { diagnostics, loaded: { run: openRun(), scene: session.stage.layout, restarted: outcome === 'restarted' } };
  },
  restart: changing(openRun, ({ seed }) => session.restart(seed)),
  playScript: changing(openRun, ({ name, turns, thenLevel }) => session.playScript(name, turns, thenLevel)),
  jump: changing(openRun, ({ snapshot }) => session.jump(snapshot)),
  switchBranch: changing(openRun, ({ id }) => session.switchTo(id)),
  observe: changing(status, ({ reading }) => session.observe(reading)),
  pinLevel: changing(status, ({ level }) => session.world.pinLevel(level)),
  propose: changing(
    () => {
      const turn = session.world.propose();
      return { status: status(), proposal: proposalView(session.world, turn), shot: session.shotOf(turn) };
    },
    ({ reading }) => session.observe(reading),
  ),
  accept: changing(status, () => session.world.accept()),
  deny: changing(status, () => session.world.deny()),

  timeline: ({ from, to, limit }) => timelineView(session.world, from, to, limit),
  detail: ({ turnId }) => turnDetail(session.world, session.turn(turnId)),
  shot(args) {
    const { history } = session.world;
    if (args === 'last' || 'time' in args) {
      const turn = history.roots.at(args === 'last' ? -1 : indexAtTime(history.roots, args.time));
      return turn && session.shotOf(turn);
    }
    const turn = args.step ? neighbourOf(history, session.turn(args.turnId), args.step) : session.turn(args.turnId);
    return turn && session.shotOf(turn);
  },
  frame: ({ moment }) => session.frameAt(moment),
  snapshot({ moment }) {
    const [level, state] = session.at(moment);
    return level.snapshot(state);
  },
  historyFile: () => [JSON.stringify(historyFile(session.world.history), null, 1)],
  trail: ({ level }) => trailOf(session.world, level),
  facts: ({ moment, ...query }) => factsView(...session.at(moment), query),
  actions: ({ moment, ...query }) => actionsView(session.world.ground, ...session.at(moment), query),
  whyNot: ({ moment, name, terms }) => actionVerdicts(...session.at(moment), name, terms),
};

serve('world', handlers);
