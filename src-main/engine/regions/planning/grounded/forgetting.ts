import { callFromText, callText } from '../../../pddl/model';
import type { Horizon } from '../../../project/settings/horizon-schema';
import type { GroundAction, State } from '../../../task/task';
import { forgottenUntil } from '../site/horizon';
import type { Revelation } from '../site/site-simulation';
import { anchoredEdge } from './alibis/refiner/edge-anchor';
import type { Refiner } from './alibis/refiner/refiner';
import type { GroundedProject } from './hierarchy/grounded-project';
import { countsAfter, finestLevelIn } from './history/counters';
import type { GroundTurn, History } from './history/history';
import { projectedLevelState, withCoarseWork } from './history/level-state';
import { type ForgottenPast, freshEdge, type HorizonState } from './history/past';
import { junction } from './level/formula';
import { afterChange, effectOfChange } from './level/outside-change';

/** The parts of a simulation that forgetting works on. */
export interface ForgettingContext {
  ground: GroundedProject;
  history: History;
  /** Forgetting removes the revelations about forgotten times from this list. */
  revelations: Revelation[];
  refinerFrom(level: number): Refiner;
}

/** Drops the entries that are older than the horizon. What must outlive them is kept in the history's `past`. */
export function forgetBeyond(horizon: Horizon, run: ForgettingContext): void {
  const { history, ground } = run;
  const { roots } = history;
  const until = forgottenUntil(ground.project, horizon, history.time);
  let count = 0;
  while (count < roots.length && roots[count].end <= until) count++;
  while (count > 0 && (roots[count].change || sharesAlibiWithLater(roots[count - 1]))) count--;
  // A past that ends at time 0 means that nothing is forgotten, so changes before the first turn wait for that turn.
  if (count > 0 && roots[count - 1].end > 0)
    history.forget(count, new Forgetting(run, horizon).of(roots.slice(0, count)));
}

function sharesAlibiWithLater({ coveredBy, alibi }: GroundTurn): boolean {
  const last = alibi?.turns.at(-1);
  return coveredBy !== undefined || (last !== undefined && sharesAlibiWithLater(last));
}

/** Works out the new `ForgottenPast` for one move of the horizon. */
class Forgetting {
  private readonly edges: HorizonState[];
  private anchors = 0;
  private readonly kept: ReadonlySet<string>;

  constructor(
    private readonly run: ForgettingContext,
    private readonly horizon: Horizon,
  ) {
    this.edges = [...run.history.past.edges];
    this.kept = new Set(run.ground.project.settings.keep);
  }

  of(roots: readonly GroundTurn[]): ForgottenPast {
    const { edges } = this;
    const { ground, history } = this.run;
    const { past } = history;
    const last = roots[roots.length - 1];
    for (const root of roots) this.pass(root);
    this.honour(({ time }) => time <= last.end);
    for (let index = last.level - 2; index >= 0; index--) {
      const { levelState, count } = edges[index];
      const finer = edges[index + 1].levelState;
      edges[index] = freshEdge(projectedLevelState(ground.links[index].projector, finer, levelState), count);
    }
    return {
      until: last.end,
      turns: past.turns + roots.filter(({ change }) => !change).length,
      events: past.events,
      eventCount: past.eventCount + this.putOnRecord(roots),
      anchors: past.anchors + this.anchors,
      counts: countsAfter(ground, past.counts, roots),
      finest: roots.reduce((most, root) => Math.max(most, finestLevelIn(root)), past.finest),
      edges,
    };
  }

  private pass(turn: GroundTurn): void {
    const { edges } = this;
    const { level, change, start, after: state, expiries, absent, busyUntil, alibi } = turn;
    const isUnexplained = !alibi && !turn.coveredBy && level < edges.length;
    if (!change) this.honour(({ time }) => time <= start);
    else if (change.condition !== undefined && change.heldAt === start) {
      const isOwn = ({ time, condition }: Revelation): boolean => time === start && condition.text === change.condition;
      // The revelations about an agent are dropped when it leaves.
      if (change.kind === 'retire') this.take(isOwn);
      else this.honour(isOwn);
    }
    edges[level - 1] = freshEdge({ state, expiries, absent, busyUntil }, turn.number);
    for (const finer of alibi?.turns ?? []) this.pass(finer);
    if (alibi) {
      const { levels, lives } = this.run.ground;
      edges[level] = {
        ...edges[level],
        levelState: withCoarseWork(levels[level], lives[level - 1], edges[level].levelState, alibi.explains),
      };
    }
    if (isUnexplained) this.leaveUnexplained(turn);
  }

  /**
   * Forgets a turn that has no alibi. Finer levels get only the effect of an outside change and the traces of kept
   * events.
   */
  private leaveUnexplained(turn: GroundTurn): void {
    const { ground } = this.run;
    let events = this.eventsOf(turn);
    for (let index = turn.level; index < this.edges.length; index++) {
      const { levelState, count, isStale, lastActions } = this.edges[index];
      const namesakes: (readonly GroundAction[])[] = [];
      for (const event of events) namesakes.push(ground.links[index - 1].counterparts.of(event));
      const state = turn.change
        ? this.changed(turn, index, levelState.state)
        : this.traced(namesakes, index, levelState.state);
      const expiries = ground.upkeeps[index].renewed(levelState.expiries, {
        before: levelState.state,
        after: state,
        actions: [],
        change: turn.change,
        end: turn.end,
      });
      const latest = isStale ? lastActions : new Map<string, GroundAction>();
      if (index === turn.level)
        for (const action of turn.actions) latest.set(ground.levels[index - 1].agentOf(action), action);
      if (turn.change && state !== levelState.state && turn.change.kind !== 'rule') {
        for (const { text } of ground.levels[index].changes(levelState.state, state))
          for (const term of callFromText(text).terms) latest.delete(term);
      }
      this.edges[index] = {
        levelState: { state, expiries, absent: turn.absent, busyUntil: turn.busyUntil },
        count,
        isStale: true,
        lastActions: latest,
      };
      events = namesakes.flatMap((each) => (each.length === 1 ? each : []));
    }
  }

  private changed({ change, level, end, absent }: GroundTurn, index: number, state: State): State {
    const life = this.run.ground.lives[index];
    const parts = (change && effectOfChange(life.project, change)?.parts) ?? [];
    const tellsMore = parts.some(({ levels }) => levels.includes(index + 1) && !levels.includes(level));
    return change && tellsMore
      ? afterChange(life, life.atTime(state, end), change)
      : life.level.withAbsent(state, absent);
  }

  /**
   * Adds the facts that a kept event leaves behind, whichever finer action stood for it, if no action can delete them.
   */
  private traced(namesakes: (readonly GroundAction[])[], index: number, state: State): State {
    if (namesakes.length === 0) return state;
    const { rules, link } = this.run.refinerFrom(index);
    const adds = namesakes.flatMap((actions) =>
      (actions.at(0)?.adds ?? []).filter(
        (fact) => !rules.lasting.canBeDeleted(fact) && actions.every((action) => action.adds.includes(fact)),
      ),
    );
    return adds.length === 0 ? state : link.fine.after(state, [], { adds, deletes: [], updates: [] });
  }

  private eventsOf({ actions, told, level }: GroundTurn): GroundAction[] {
    const { levels, project } = this.run.ground;
    const { controlled } = project.settings;
    if (this.kept.size + controlled.length === 0 && !told?.length) return [];
    return actions.filter(
      (action) =>
        this.kept.has(action.name) || told?.includes(action) || controlled.includes(levels[level - 1].agentOf(action)),
    );
  }

  private take(isDue: (revelation: Revelation) => boolean): Revelation[] {
    const { revelations } = this.run;
    const due = revelations.filter(isDue);
    if (due.length > 0) revelations.splice(0, revelations.length, ...revelations.filter((each) => !isDue(each)));
    return due;
  }

  /**
   * Anchors stale levels down to the level that can state each revelation. Later anchors preserve it where they can.
   */
  private honour(isDue: (revelation: Revelation) => boolean): void {
    const { edges } = this;
    if (this.run.revelations.length === 0) return;
    const conditions = this.take(isDue).map(({ condition }) => condition);
    const needed = Math.max(0, ...conditions.map(({ levels }) => levels.at(0) ?? 0));
    for (let index = 1; index < needed; index++) {
      if (!edges[index].isStale || edges[index - 1].isStale) continue;
      const life = this.run.ground.lives[index];
      const stated = conditions.filter((each) => life.canState(each)).map((each) => life.formula(each));
      edges[index] =
        anchoredEdge(this.run.refinerFrom(index), edges[index - 1], edges[index], junction('and', stated)) ??
        edges[index];
      if (!edges[index].isStale) this.anchors++;
    }
  }

  private putOnRecord(roots: readonly GroundTurn[]): number {
    const { events } = this.run.history.past;
    const before = events.length;
    for (const root of roots) {
      const { start: time, level, change } = root;
      const kept = this.eventsOf(root);
      const calls = change?.action ? [change.action] : kept.map(callText);
      if (calls.length > 0) events.push({ time, level, calls });
      if (change && !['rule', 'reaction', 'fade', 'supply', 'action'].includes(change.kind))
        events.push({ time, level, change });
    }
    const added = events.length - before;
    events.splice(0, Math.max(events.length - this.horizon.events, 0));
    return added;
  }
}
