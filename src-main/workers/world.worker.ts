import type { WorldArea } from '../contract/world';
import { historyFile } from '../engine/regions/planning/inspection/history-file';
import { actionsView, actionVerdicts, factsView } from '../engine/regions/planning/inspection/state-views';
import { trailOf } from '../engine/regions/planning/inspection/trail';
import { turnDetail } from '../engine/regions/planning/inspection/turn-detail';
import { lastEntry, neighbourOf, turnAtTime } from '../engine/regions/planning/site/site-turn';
import { readModels } from '../engine/scene/models/read-model';
import { recoverSession } from '../engine/studio/recovery';
import { timelineView } from '../engine/studio/timeline';
import { type Handlers, serve } from './runtime/serve';
import { directingHandlers } from './world/directing';
import { changing, keeper, openRun, proposedTurn, session, startSession, status, working } from './world/open-session';
import { sitesHandlers } from './world/sites';

const handlers: Handlers<WorldArea> = {
  ...directingHandlers,
  ...sitesHandlers,
  async load({ source, isNew }, job) {
    const { models } = await readModels(source.binaries);
    return working(() => {
      if (isNew) startSession();
      const { diagnostics, outcome } = session.load(source, models);
      if (outcome === 'refused') return { diagnostics };
      return {
        diagnostics,
        loaded: { run: openRun(), ...session.stage.scenes.view, restarted: outcome === 'restarted' },
      };
    })(undefined, job);
  },
  recover: working(() => {
    const kept = keeper.take();
    if (!kept) return undefined;
    const isResumed = recoverSession(session, kept.state, !kept.isSuspect);
    return { run: openRun(), isResumed };
  }),
  restart: changing(openRun, ({ seed }) => session.restart(seed)),
  playScript: changing(openRun, ({ name, turns, thenLevel }) => session.playScript(name, turns, thenLevel)),
  jump: changing(openRun, ({ snapshot }) => session.jump(snapshot)),
  switchBranch: changing(openRun, ({ id }) => session.switchTo(id)),
  observe: changing(status, ({ reading }) => session.observe(reading)),
  pinLevel: changing(status, ({ level }) => session.pinLevel(level)),
  propose: changing(proposedTurn, ({ reading }) => session.propose(reading)),
  accept: changing(status, () => session.accept()),
  deny: changing(status, () => session.deny()),

  timeline: (query) =>
    session.realm
      ? timelineView(session.realm.sites, session.branches.siteIndex, query)
      : timelineView([{ world: session.world }], 0, query),
  detail: ({ turnId, agent }) => turnDetail(session.world, session.turn(turnId), agent),
  shot(args) {
    const { history } = session.world;
    if (args === 'last' || 'time' in args) {
      const turn = args === 'last' ? lastEntry(history) : turnAtTime(history, args.time);
      return turn && session.shotOf(turn);
    }
    const turn = args.step ? neighbourOf(history, session.turn(args.turnId), args.step) : session.turn(args.turnId);
    return turn && session.shotOf(turn);
  },
  pastEvents({ limit }) {
    const { events, eventCount } = session.world.history.past;
    return { events: events.slice(-limit), total: eventCount };
  },
  frame: ({ moment }) => session.frameAt(moment),
  snapshot: ({ moment }) => session.at(moment).snapshot(),
  historyFile: () => [JSON.stringify(historyFile(session.world.history), null, 1)],
  trail: ({ level }) => trailOf(session.world, level),
  facts: ({ moment, ...query }) => factsView(session.world.project, session.at(moment), query),
  actions: ({ moment, ...query }) => actionsView(session.world.project, session.at(moment), query),
  whyNot: ({ moment, name, terms }) => actionVerdicts(session.world.project, session.at(moment), name, terms),
};

serve('world', handlers, keeper);
