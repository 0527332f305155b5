import { type Job, throwIfStopped } from '../../../base/job';
import { callText } from '../../../pddl/model';
import type { Snapshot } from '../../../project/snapshot';
import type { GroundFormula } from '../../../regions/planning/grounded/level/formula';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { findPatterns, type Pattern } from '../patterns/patterns';
import { changeLines, stateLines } from '../state-description';
import type { ExploredGraph, GraphStep } from './explored-graph';
import { type HistoryRoute, historyRoute } from './history-route';
import { PatternMacros } from './pattern-macros';
import { draw, predecessorOf, roleOf } from './picture';
import { ancestry, findStates, neighbourhood, readQuery, shortestPath } from './queries';
import type { GraphRequest, GraphView, Matches, StateDetail, Trace } from './views';

export const MOST_SHOWN = 2000;
const MOST_PATH_STEPS_SHOWN = 500;
const MOST_INSTANCES = 2000;
const MOST_EDGES_GROUPED = 20_000;
/** A window that moves to a state begins small, so that it can be read. */
const MOVED_WINDOW_SIZE = 40;

/** A window on one graph, and what is selected and marked in it. */
export class Explorer {
  private shown: Set<number>;
  private history: HistoryRoute = { steps: [], turnIds: new Map() };
  private selected: number | undefined;
  private path: GraphStep[] | { fault: string } | undefined;
  private query: { formula: GroundFormula; matches: Matches } | undefined;
  private macros: PatternMacros | undefined;
  private highlighted: number | undefined;
  private readonly collapsed = new Set<number>();
  private readonly windowSize: number;

  constructor(
    readonly explored: ExploredGraph,
    readonly level: GroundLevel,
    readonly request: GraphRequest,
  ) {
    this.windowSize = Math.min(MOST_SHOWN, request.windowSize);
    this.shown = neighbourhood(explored, 0, this.windowSize);
  }

  get matches(): Matches | undefined {
    return this.query?.matches;
  }

  trace(trace: Trace | undefined): void {
    this.history =
      trace && this.request.agent === undefined
        ? historyRoute(this.explored, this.level, trace, this.request.historySteps)
        : { steps: [], turnIds: new Map() };
  }

  /** The window moves to a state that is outside it. */
  select(id: number | undefined): void {
    if (id !== undefined && !this.states().has(this.checked(id))) this.show([id], true);
    if (id !== this.selected) this.path = undefined;
    this.selected = id;
  }

  expand(id: number): void {
    this.select(id);
    const successors = this.explored.expand(id).map(({ to }) => to);
    this.show([id, ...successors]);
  }

  markPath(id: number, job: Job): void {
    this.select(id);
    this.path = shortestPath(this.explored, this.level, id, job);
  }

  /** Marks the states that meet a condition, or with an empty one none. Returns what is wrong with it. */
  find(condition: string, job: Job): string | undefined {
    this.query = undefined;
    if (condition.trim() === '') return undefined;
    const query = readQuery(this.level, condition);
    if ('fault' in query) return query.fault;
    this.query = { ...query, matches: findStates(this.explored, this.level, query.formula, [...this.states()], job) };
    return undefined;
  }

  patterns(job: Job): PatternMacros {
    if (this.macros) return this.macros;
    const { groups } = findPatterns(this.explored.graph, { job, maxInstances: MOST_INSTANCES });
    throwIfStopped(job);
    this.macros = new PatternMacros(this.level, this.explored.graph, groups);
    return this.macros;
  }

  /** Finds the patterns of a small graph unasked, so that they are drawn. If it is stopped, none are. */
  groupIfSmall(job: Job): void {
    if (this.explored.graph.edges > MOST_EDGES_GROUPED) return;
    const { groups, complete } = findPatterns(this.explored.graph, { job, maxInstances: MOST_INSTANCES });
    if (complete) this.macros = new PatternMacros(this.level, this.explored.graph, groups);
  }

  /**
   * Marks a group of patterns, or none, in the first window, to which it adds instances while there is room.
   * With `instance`, the window is that one alone, and the way to it.
   */
  highlight(group: number | undefined, instance?: number): void {
    const instances = (group !== undefined && this.macros?.groups[group]?.instances) || [];
    const withApproach = ({ states }: Pattern): number[] => [
      ...states,
      ...ancestry(this.explored, states[0]).slice(-MOST_PATH_STEPS_SHOWN),
    ];
    const alone = instance === undefined ? undefined : instances.at(instance);
    this.highlighted = instances.length > 0 ? group : undefined;
    this.select(undefined);
    this.shown = alone ? new Set() : neighbourhood(this.explored, 0, this.windowSize);
    for (const pattern of alone ? [alone] : instances) {
      for (const id of withApproach(pattern)) if (this.shown.size < MOST_SHOWN) this.shown.add(id);
      if (this.shown.size >= 2 * this.windowSize) break;
    }
  }

  collapse(group: number, isCollapsed: boolean): void {
    if (isCollapsed && this.macros?.groups[group]) this.collapsed.add(group);
    else this.collapsed.delete(group);
  }

  snapshot(id: number): Snapshot {
    return this.level.snapshot(this.explored.state(this.checked(id)));
  }

  view(): GraphView {
    const { explored, level, history, selected, highlighted, macros } = this;
    const { graph } = explored;
    const states = this.states();
    const drawing = draw({
      explored,
      level,
      states,
      depths: new Set([...this.shown, ...this.pathSteps().map(({ to }) => to)].map((id) => explored.depth(id))),
      history,
      agent: this.request.agent,
      isFromInitial: this.request.agent === undefined || !this.request.start,
      selected,
      path: this.pathSteps(),
      query: this.query?.formula,
      highlighted: macros && highlighted !== undefined ? macros.among(highlighted, states) : [],
      collapsed: [...this.collapsed].flatMap((group) => macros?.collapsible(group, states) ?? []),
    });
    return {
      ...drawing,
      groups: macros?.drawnGroups(drawing.nodes, highlighted) ?? [],
      actions: level.level.domain.actions.map(({ name }) => name),
      level: level.number,
      agent: this.request.agent,
      states: graph.states,
      edges: graph.edges,
      depth: graph.layers.length - 1,
      complete: graph.complete,
      limit: graph.limit,
      selection: selected === undefined ? undefined : this.detail(selected),
      matches: this.matches,
      highlighted,
      collapsed: [...this.collapsed],
    };
  }

  /** Adds states to the window. Where it is full, or `isFar`, it begins anew around the first of them. */
  private show(ids: number[], isFar = false): void {
    const isFull = new Set([...this.shown, ...ids]).size > MOST_SHOWN;
    if (isFar || isFull) this.shown = neighbourhood(this.explored, ids[0], MOVED_WINDOW_SIZE);
    for (const id of ids) if (this.shown.size < MOST_SHOWN) this.shown.add(id);
  }

  private pathSteps(): GraphStep[] {
    return Array.isArray(this.path) ? this.path.slice(-MOST_PATH_STEPS_SHOWN) : [];
  }

  private states(): Set<number> {
    const { steps, current } = this.history;
    const onRoutes = [...steps, ...this.pathSteps()].flatMap(({ from, to }) => [from, to]);
    return new Set([...this.shown, ...onRoutes, ...[current, this.selected].filter((id) => id !== undefined)]);
  }

  private checked(id: number): number {
    if (Number.isInteger(id) && id >= 0 && id < this.explored.size) return id;
    throw new Error(`The graph has no state ${id}.`);
  }

  private detail(id: number): StateDetail {
    const { explored, level, history, path } = this;
    const before = predecessorOf({ explored, history, states: this.states() }, id);
    const state = explored.state(id);
    const callOf = ({ action }: GraphStep): string[] =>
      action === undefined ? [] : [callText(level.task.actions[action])];
    return {
      state: id,
      depth: explored.depth(id),
      role: roleOf(this, id),
      changes: before === undefined ? [] : changeLines(level.changes(explored.state(before), state)),
      facts: stateLines(level)(state),
      turnId: history.turnIds.get(id),
      path: Array.isArray(path) ? path.flatMap(callOf) : path,
    };
  }
}
