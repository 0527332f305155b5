import { agentOfCall } from '../site/action-views';
import { type FinestPast, type FinestTurn, justAfter, type SeenState } from '../site/finest-past';
import { endOfTurn, type SiteSimulation } from '../site/site-simulation';
import { type SiteTurn, turnsAt, turnsOfStretch } from '../site/site-turn';

/** The finest story of a site with searched levels, read from the alibis that it has already. */
export class ExplainedTurns implements FinestPast {
  constructor(private readonly simulation: SiteSimulation) {}

  *turns(from: number, to: number): Generator<FinestTurn> {
    const { simulation } = this;
    const { history, project } = simulation;
    const level = project.levels.length;
    const holders = new Set(Array.from(history.between(from, to), (root) => root.coveredBy ?? root));
    const entries = [...holders].flatMap((root) => turnsAt(root, level));
    const start = Math.max(from, history.past.until);
    const end = Math.min(to > from ? to : justAfter(from), history.time);
    let { latest } = turnsOfStretch(history, level, start, start);
    let time = start;
    for (const entry of entries) {
      const isInstant = entry.start === entry.end;
      if (isInstant ? entry.start < start || entry.start > to : entry.end <= start || entry.start >= end) continue;
      yield* this.idleTurns(time, entry.start, latest);
      if (!isInstant || entry.actions.length > 0) yield this.turnOf(entry);
      [time, latest] = [entry.end, entry];
    }
    yield* this.idleTurns(time, end, latest);
  }

  mayHaveHosted(agent: string, from: number, to: number): boolean {
    const { simulation } = this;
    return [...simulation.history.between(from, to)].some(
      (turn) => turn.start <= to && turn.end >= from && !simulation.stateBeside(turn, 'after').absent.has(agent),
    );
  }

  private turnOf(entry: SiteTurn): FinestTurn {
    const { simulation } = this;
    const { id, level, start, end, actions } = entry;
    let isUntold = false;
    for (let each: SiteTurn | undefined = entry; each; each = each.parent) isUntold ||= each.isAnchor === true;
    return {
      id,
      start,
      end,
      isUntold,
      actor: start === end && actions.length > 0 ? agentOfCall(simulation.project, level, actions[0]) : undefined,
      before: () => simulation.stateBeside(entry, 'before'),
      after: () => simulation.stateBeside(entry, 'after'),
      actionsOf: (agent) => actions.filter((action) => agentOfCall(simulation.project, level, action) === agent),
    };
  }

  /** An alibi leaves out the turns in which nobody acts, but agents still see each other in them. */
  private *idleTurns(from: number, to: number, latest: SiteTurn | undefined): Generator<FinestTurn> {
    const { simulation } = this;
    const { number, turnSeconds } = simulation.project.levels[simulation.project.levels.length - 1];
    for (let next = from; next < to; ) {
      const start = next;
      const state = (): SeenState => simulation.stateAtTime(start, number, latest);
      next = Math.min(endOfTurn(start, turnSeconds), to);
      yield { start, end: next, before: state, after: state, actionsOf: () => [] };
    }
  }
}
