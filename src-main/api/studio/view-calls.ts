/** What the panels ask about the run on show. None of these changes it. Those about turns are of the chosen site. */

import { z } from 'zod';
import { creatableTypes } from '../../engine/project/late-objects';
import { stretchIn } from '../../engine/regions/planning/directing/read-input';
import { historyFile } from '../../engine/regions/planning/inspection/history-file';
import { doingsOf } from '../../engine/regions/planning/inspection/query';
import { actionsView, actionVerdicts, factsView } from '../../engine/regions/planning/inspection/state-views';
import { trailOf } from '../../engine/regions/planning/inspection/trail';
import { turnDetail } from '../../engine/regions/planning/inspection/turn-detail';
import { forcibleActions } from '../../engine/regions/planning/region/forcible-actions';
import { lastEntry, neighbourOf, turnAtTime } from '../../engine/regions/planning/site/site-turn';
import { walkedPath } from '../../engine/studio/maps/walked-path';
import { stateAt, turnOf } from '../../engine/studio/sites/moments';
import { timelineView } from '../../engine/studio/sites/timeline';
import { call, text } from '../call';
import { siteOf } from '../regions';
import { CONTROL_VIEWS } from './control-views';
import { index, level, moment, number, stretch } from './params';
import type { Studio } from './studio';

const rows = { moment, search: text.optional().describe('Words that a row must all have.'), limit: index.optional() };
const lanes = z.object({
  first: number,
  count: number,
  filter: text,
  areAllOpen: z.boolean(),
  opened: z.array(z.tuple([text, z.boolean()])),
  find: text.optional(),
});

export const VIEW_CALLS = {
  ...CONTROL_VIEWS,
  timeline: call({
    summary: 'The turns that ran between two world times, with their alibis. Past `limit` it is an even sample.',
    params: {
      from: number,
      to: number,
      limit: number,
      scale: number.optional(),
      lanes: lanes.optional(),
      agents: z.array(text).optional(),
    },
    run({ session, simulation }: Studio, query) {
      const { hasSites, sites, site } = session.turns;
      return hasSites ? timelineView(sites, sites.indexOf(site), query) : timelineView([{ simulation }], 0, query);
    },
  }),
  findTurn: call({
    summary:
      'The id of a turn or of its neighbour by `step`, of the turn that ran at a time, or else of the last entry.',
    params: { turnId: index.optional(), step: z.literal([1, -1]).optional(), time: number.optional() },
    run({ simulation: { history } }: Studio, { turnId, step, time }) {
      if (turnId === undefined) return (time === undefined ? lastEntry(history) : turnAtTime(history, time))?.id;
      const turn = history.find(turnId);
      return (turn && step ? neighbourOf(history, turn, step) : turn)?.id;
    },
  }),
  detail: call({
    summary: 'Everything about one turn. Where many agents act, it tells of a few, and of `agent` first.',
    params: { turnId: index, agent: text.optional() },
    run: ({ simulation }: Studio, { turnId, agent }) => turnDetail(simulation, turnOf(simulation, turnId), agent),
  }),
  lastChange: call({
    summary: 'The outside change with which the history ends, if it does.',
    params: {},
    run: ({ simulation }: Studio) => lastEntry(simulation.history)?.change,
  }),
  pastEvents: call({
    summary: 'The latest of what is still on record from beyond the horizon, and how many such events there were.',
    params: { limit: index },
    run({ simulation }: Studio, { limit }) {
      const { events, eventCount } = simulation.history.past;
      return { events: events.slice(-limit), total: eventCount };
    },
  }),
  snapshot: call({
    summary: 'The whole state at a moment.',
    params: { moment },
    run: ({ simulation }: Studio, { moment }) => stateAt(simulation, moment).snapshot(),
  }),
  factsAt: call({
    summary: 'The facts and numbers at a moment.',
    params: rows,
    run: ({ simulation }: Studio, { moment, ...query }) =>
      factsView(simulation.project, stateAt(simulation, moment), query),
  }),
  actionsAt: call({
    summary: 'The actions that could run at a moment.',
    params: rows,
    run: ({ simulation }: Studio, { moment, ...query }) =>
      actionsView(simulation.project, stateAt(simulation, moment), query),
  }),
  whyNot: call({
    summary: 'The calls of an action that come nearest to running at a moment. A term that is absent is left open.',
    params: { moment, name: text, terms: z.array(text.optional()) },
    run: ({ simulation }: Studio, { moment, name, terms }) =>
      actionVerdicts(simulation.project, stateAt(simulation, moment), name, terms),
  }),
  forcible: call({
    summary: 'The actions that `act` would take now and that have all the words of `search`.',
    params: { search: text, agent: text.optional(), limit: index },
    run: ({ simulation }: Studio, query) => forcibleActions(simulation, query),
  }),
  doings: call({
    summary: 'The latest of what an agent did or took part in, in the finest detail that is known so far.',
    params: { agent: text, ...stretch, limit: index },
    run({ simulation }: Studio, { agent, limit, ...written }) {
      const [from, to] = stretchIn(simulation, written.from, written.to);
      const doings = doingsOf(simulation, agent, from, to);
      const isKnown = ({ number }: { number: number }): boolean =>
        (simulation.firstUnexplained(number)?.start ?? to) >= to;
      // The history has a walk at its end, and an agent's day shows it from its start.
      const fromItsStart = (doing: (typeof doings)[number]): typeof doing => {
        const since = simulation.control.walks.isInUse
          ? simulation.history.find(doing.turnId)?.change?.since
          : undefined;
        return since === undefined ? doing : { ...doing, time: since, seconds: doing.time - since };
      };
      return {
        doings: doings.slice(-limit).map(fromItsStart),
        total: doings.length,
        isFinest: simulation.project.levels.every(isKnown),
      };
    },
  }),
  goalsFailedMost: call({
    summary: 'The goals that failed most often, each with its place in alibi.json.',
    params: { limit: index },
    run({ session, simulation }: Studio, { limit }) {
      const { goals } = simulation.project.life;
      const all = session.turns.site.failedGoals().toSorted((one, other) => other.times - one.times);
      const failed = all.slice(0, limit).map((each) => ({ ...each, place: goals[each.index ?? -1]?.place }));
      return { failed, total: all.length };
    },
  }),
  trail: call({
    summary: 'The history at one level, as far as that level knows it.',
    params: { level },
    run: ({ simulation }: Studio, { level }) => trailOf(simulation, level),
  }),
  historyFile: call({
    summary: 'The history as the text of a history file.',
    params: {},
    run: ({ simulation }: Studio) => JSON.stringify(historyFile(simulation.history), null, 1),
  }),
  repertoire: call({
    summary:
      "What the project offers a designer: the observer's path, the pools, the types, and the names that can be counted.",
    params: {},
    run({ simulation }: Studio) {
      const { levels, life, settings } = simulation.project;
      const names = (key: 'actions' | 'predicates' | 'functions'): string[] =>
        [...new Set(levels.flatMap(({ domain }) => domain[key].map(({ name }) => name)))].sort();
      return {
        path: settings.observer.path,
        pools: [...life.pools.keys()],
        types: creatableTypes(levels[levels.length - 1]).sort(),
        countable: { action: names('actions'), fact: names('predicates'), number: names('functions') },
      };
    },
  }),
  siteFrames: call({
    summary: 'Where everything stands just now at some other sites.',
    params: { sites: z.array(text) },
    run: ({ session, world }: Studio, { sites }) =>
      sites.map((site) => {
        const { name, simulation } = siteOf(world, site);
        return { site, frame: session.turns.context.scenes.of(world).frameOf(name, simulation.present()) };
      }),
  }),
  walkedPath: call({
    summary: "Where the observer went in a map's run, as the few points of a path for alibi.json.",
    params: {},
    run: ({ session, world }: Studio) => walkedPath(world, session.map.setup.observer.range),
  }),
};
