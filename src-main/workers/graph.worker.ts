import type { Job } from '../engine/base/job';
import { printDomain, printProblem } from '../engine/pddl/printing/print';
import { addingMacro } from '../engine/tools/design/add-macro';
import { compareGraphs } from '../engine/tools/graph/explorer/comparison';
import type { Explorer } from '../engine/tools/graph/explorer/explorer';
import { GraphSession } from '../engine/tools/graph/explorer/graph-session';
import type { GraphView } from '../engine/tools/graph/explorer/views';
import { graphml } from '../engine/tools/graph/export/graphml';
import { problemFrom, trailPlan } from '../engine/tools/graph/export/pddl-export';
import { graphStatistics } from '../engine/tools/graph/statistics/statistics';
import { serve } from './runtime/serve';

const session = new GraphSession();

/** A handler that changes the window on the graph, and answers with it. */
function changing<Argument>(
  change: (explorer: Explorer, args: Argument, job: Job) => void,
): (args: Argument, job: Job) => GraphView {
  return (args, job) => {
    change(session.explorer, args, job);
    return session.explorer.view();
  };
}

serve('graph', {
  load: ({ source, isNew }) => session.load(source, isNew),
  generate: (request, job) => void session.generate(request, job),
  trace: changing((explorer, { trace, condition }, job) => {
    explorer.trace(trace);
    if (condition) explorer.find(condition, job);
  }),
  select: changing((explorer, { state }) => explorer.select(state)),
  expand: changing((explorer, { state }) => explorer.expand(state)),
  path: changing((explorer, { state }, job) => explorer.markPath(state, job)),
  find({ condition }, job) {
    const { explorer } = session;
    const fault = explorer.find(condition, job);
    if (explorer.matches?.count) explorer.select(explorer.matches.states[0]);
    return { view: explorer.view(), fault };
  },
  statistics(_, job) {
    const { explored, level } = session.explorer;
    return graphStatistics(explored.graph, level.level.domain, job);
  },
  patterns: (_, job) => session.explorer.patterns(job).rows(),
  highlight: changing((explorer, { group, instance }) => explorer.highlight(group, instance)),
  collapse: changing((explorer, { group, isCollapsed }) => explorer.collapse(group, isCollapsed)),
  snapshot: ({ state }) => session.explorer.snapshot(state),
  addingMacro({ source, group, name, ...placement }, job) {
    const patterns = session.explorer.patterns(job);
    const macro = patterns.groups[group] && patterns.macrosOf(group).find(({ action }) => action.name === name);
    if (!macro) throw new Error(`The graph has no pattern with the macro ${name}.`);
    return addingMacro(source, macro, placement);
  },
  compare: ({ source, ...request }, job) => compareGraphs(source, request, job),

  graphml({ light, withPatterns }, job) {
    const { explorer } = session;
    const patterns = withPatterns ? explorer.patterns(job).groups : undefined;
    return graphml(explorer.explored.graph, explorer.level, { light, patterns, job });
  },
  domainText: ({ level }) => printDomain(session.level(level).domain),
  problemText({ level: number, start }) {
    const level = session.level(number);
    return printProblem(problemFrom(level, start ?? level.problem));
  },
  planText: ({ trail }) => trailPlan(session.level(trail.level), trail),
});
