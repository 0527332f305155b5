import { formulaHolds, type GroundFormula } from '../../../regions/planning/grounded/level/formula';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { Pattern } from '../patterns/patterns';
import { changeLines, type StateRole, stateRole } from '../state-description';
import { type Collapsible, collapse, type UnplacedNode } from './collapse';
import { placed } from './columns';
import type { ExploredGraph, GraphStep } from './explored-graph';
import type { HistoryRoute } from './history-route';
import type { EdgeView, GraphMark, GraphView } from './views';

const LABEL_LINES = 3;
const MOST_LINKS = 6000;

/** Says what to draw of an explored graph. */
export interface DrawRequest {
  explored: ExploredGraph;
  level: GroundLevel;
  states: ReadonlySet<number>;
  /** The depths that get a column of their own. The states of other depths are drawn only for the history's sake. */
  depths: ReadonlySet<number>;
  history: HistoryRoute;
  /** Whether the task begins in the problem's initial state. That of one agent may begin in any. */
  isFromInitial: boolean;
  /** The one agent that acts, whose name goes without saying. */
  agent?: string;
  path: GraphStep[];
  selected?: number;
  query?: GroundFormula;
  highlighted: readonly Pattern[];
  collapsed: Collapsible[];
}

export function draw(subject: DrawRequest): Pick<GraphView, 'nodes' | 'links' | 'columns' | 'hiddenLinks'> {
  const steps = stepsOf(subject);
  const whole = { nodes: nodesOf(subject), links: linksOf(subject, steps) };
  const { nodes, links: all } = collapse(whole, subject.collapsed);
  const links =
    all.length <= MOST_LINKS ? all : all.toSorted((a, b) => b.marks.length - a.marks.length).slice(0, MOST_LINKS);
  return {
    ...placed({ nodes, links }, subject.depths, subject.explored.graph),
    hiddenLinks: all.length - links.length,
  };
}

export function roleOf({ explored, level }: Pick<DrawRequest, 'explored' | 'level'>, id: number): StateRole {
  const targets = explored.isExpanded(id) ? explored.stepsFrom(id).map(({ to }) => to) : undefined;
  return stateRole(level.task, id, explored.state(id), targets);
}

/** The state that its difference refers to: its parent if that is drawn, or else the one before it on the history. */
export function predecessorOf(
  { explored, history, states }: Pick<DrawRequest, 'explored' | 'history' | 'states'>,
  id: number,
): number | undefined {
  const parent = explored.parent(id);
  if (states.has(parent)) return parent;
  const isBefore = (from: number): boolean => (parent >= 0 ? from !== id : explored.depth(from) < explored.depth(id));
  const step = history.steps.find(({ from, to }) => to === id && isBefore(from));
  return step?.from ?? (parent >= 0 ? parent : undefined);
}

function keyOf({ from, to, action }: GraphStep): string {
  return `${from}>${to}:${action ?? 'set'}`;
}

function marksOf(flags: Partial<Record<GraphMark, boolean>>): GraphMark[] {
  return (Object.keys(flags) as GraphMark[]).filter((mark) => flags[mark]);
}

function stepsOf({ explored, states, history, path }: DrawRequest): GraphStep[] {
  const all = [...history.steps, ...path, ...[...states].flatMap((id) => explored.stepsFrom(id))];
  const among = all.filter(({ from, to }) => states.has(from) && states.has(to));
  return [...new Map(among.map((step) => [keyOf(step), step])).values()];
}

function nodesOf(subject: DrawRequest): UnplacedNode[] {
  const { explored, level, states, history, query } = subject;
  const [onHistory, onPath] = [history.steps, subject.path].map(
    (steps) => new Set(steps.flatMap(({ from, to }) => [from, to])),
  );
  const inPattern = new Set(subject.highlighted.flatMap((pattern) => pattern.states));
  const ids = [...states].sort((one, other) => one - other);
  return ids.map((id) => {
    const marks = marksOf({
      current: id === history.current,
      history: onHistory.has(id),
      path: onPath.has(id),
      match: query !== undefined && formulaHolds(level, explored.state(id), query),
      pattern: inPattern.has(id),
      selected: id === subject.selected,
      expandable: !explored.isExpanded(id) || explored.stepsFrom(id).some(({ to }) => !states.has(to)),
    });
    return {
      id: String(id),
      state: id,
      depth: explored.depth(id),
      lines: linesOf(subject, id),
      role: roleOf(subject, id),
      marks,
    };
  });
}

function linesOf(subject: DrawRequest, id: number): string[] {
  const { explored, level } = subject;
  const [before, state] = [predecessorOf(subject, id), explored.state(id)];
  if (before !== undefined) {
    const lines = changeLines(level.changes(explored.state(before), state), LABEL_LINES);
    return lines.length > 0 ? lines : ['No change'];
  }
  if (subject.isFromInitial && level.changes(level.task.initial, state).length === 0) return ['Initial state'];
  return [id === 0 ? 'Start' : 'Earlier state'];
}

function linksOf(subject: DrawRequest, steps: GraphStep[]): EdgeView[] {
  const [onHistory, onPath] = [subject.history.steps, subject.path].map((route) => new Set(route.map(keyOf)));
  const inPattern = patternTest(subject);
  const reached = new Set<number>();
  return steps.map((step) => {
    const { from, to, action } = step;
    const id = keyOf(step);
    const primary = !reached.has(to) && predecessorOf(subject, to) === from;
    if (primary) reached.add(to);
    const call = action === undefined ? undefined : subject.level.task.actions[action];
    const lines = call
      ? [call.name, call.terms.filter((term) => term !== subject.agent).join(' ')]
      : ['(no action at this level)'];
    const marks = marksOf({ primary, history: onHistory.has(id), path: onPath.has(id), pattern: inPattern(step) });
    return { id, source: String(from), target: String(to), lines, marks };
  });
}

/** Whether a step joins two states of one highlighted pattern. */
function patternTest({ highlighted }: DrawRequest): (step: GraphStep) => boolean {
  const patternsAt = new Map<number, Set<number>[]>();
  for (const members of highlighted.map(({ states }) => new Set(states))) {
    for (const state of members) patternsAt.set(state, [...(patternsAt.get(state) ?? []), members]);
  }
  return ({ from, to }) => from !== to && (patternsAt.get(from) ?? []).some((members) => members.has(to));
}
