import type { Paced } from '../../../base/paced';
import type { PastAction, PastMoment, PastReader } from '../site/past-reader';
import { endOfTurn, type SiteSimulation } from '../site/site-simulation';
import { type SiteTurn, turnsAt, turnsOfStretch } from '../site/site-turn';
import type { History } from './history/history';
import { actionsInTree } from './history/turn-tree';

/** Reads the tree of turns and alibis. Every turn holds its states, so there is nothing to seek or to borrow. */
export class GroundedReader implements PastReader {
  constructor(private readonly simulation: SiteSimulation & { history: History }) {}

  *seeking(): Paced<void> {}

  *moments(level: number, from: number, to: number, isEveryTurn: boolean): Generator<PastMoment | undefined> {
    const { simulation } = this;
    const { history, project } = simulation;
    const { number, turnSeconds } = project.levels[project.levels.length - 1];
    function* between(start: number, next: number, latest: SiteTurn | undefined): Generator<PastMoment> {
      let time = start;
      do {
        yield { time, state: simulation.stateAtTime(time, level, latest), turnId: () => latest?.id };
        time = endOfTurn(time, turnSeconds);
      } while (isEveryTurn && time < next && time <= to);
    }
    let { latest } = turnsOfStretch(history, number, from, from);
    let time = from;
    for (const turn of this.turnsAt(number, from, to)) {
      if (turn.end <= from || turn.end > to) continue;
      yield* between(time, turn.end, latest);
      [time, latest] = [turn.end, turn];
    }
    yield* between(time, Number.POSITIVE_INFINITY, latest);
  }

  actionsWith(agent: string, from: number, to: number): Paced<PastAction[]> {
    return actionsInTree(this.simulation.history, agent, from, to);
  }

  close(): void {}

  /** Lists the turns of a level within the entries that touch a span. */
  private *turnsAt(level: number, from: number, to: number): Generator<SiteTurn> {
    let last: SiteTurn | undefined;
    for (const root of this.simulation.history.between(from, to)) {
      const holder = root.coveredBy ?? root;
      if (holder !== last) yield* turnsAt(holder, level);
      last = holder;
    }
  }
}
