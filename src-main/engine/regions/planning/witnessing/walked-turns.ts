import { meetingsOf } from '../../../project/meetings';
import type { FinestPast, FinestTurn, SeenState } from '../site/finest-past';
import type { SiteSimulation } from '../site/site-simulation';

/** The finest story of a site with a crowd map. Its states also tell who is on the way, and so not where the facts say. */
export class WalkedTurns implements FinestPast {
  constructor(
    private readonly simulation: SiteSimulation,
    private readonly story: FinestPast,
  ) {}

  *turns(from: number, to: number, around?: string): Generator<FinestTurn> {
    for (const turn of this.story.turns(from, to, around)) {
      const { start, end } = turn;
      // Walks end one after another between two turns, and before anything else that is done at once.
      const arriving = this.arrivingIn(turn);
      yield {
        ...turn,
        before: () => this.marked(turn.before(), start, arriving ? 'before' : 'after'),
        after: () => this.marked(turn.after(), end, arriving || end > start ? 'before' : 'after', arriving),
      };
    }
  }

  mayHaveHosted(agent: string, from: number, to: number): boolean {
    return this.story.mayHaveHosted(agent, from, to);
  }

  /** The agent whose walk ends with an action that is done at once. */
  private arrivingIn({ actor, start, actionsOf }: FinestTurn): string | undefined {
    const { control, project } = this.simulation;
    if (actor === undefined || !control.walks.wasOnTheWay(actor, start, 'before')) return undefined;
    return actionsOf(actor).some(({ name }) => meetingsOf(project).moved.has(name)) ? actor : undefined;
  }

  private marked(state: SeenState, time: number, side: 'before' | 'after', arrived?: string): SeenState {
    const { walks } = this.simulation.control;
    return {
      bindings: (variables, condition) => state.bindings(variables, condition),
      isOnTheWay: (agent) => agent !== arrived && walks.wasOnTheWay(agent, time, side),
    };
  }
}
