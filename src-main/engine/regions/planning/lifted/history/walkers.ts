import { eachStep, type Trip } from '../agents/trip';
import type { Machine } from '../machine/machine';
import { partNeeds } from '../model/access';
import { NEVER } from '../model/model';
import type { LiftedSchema, PositionTable } from '../model/schema';

/** How far a replay has followed one trip. */
interface Walker {
  trip: Trip;
  /** The number of steps taken, and the turn of the next. */
  taken: number;
  due: number;
  /** The place that the agent has reached, and the one that the state still gives. */
  place: number;
  shown: number;
}

/**
 * The trips that are under way in a replay. Most steps only change a place that nothing reads, so the state gets an
 * agent's place only when it is about to be read, or when the trip is over. All other effects happen on time.
 */
export class Walkers {
  private walkers: Walker[] = [];
  /** No walker has a step before this turn. */
  private due = NEVER;
  private readonly positions: PositionTable[];
  /** For each schema, whether its effects depend on anybody's place. */
  private readonly readsPlaces: boolean[];
  private readonly mayStepsReadPlaces: boolean;

  constructor(private readonly machine: Machine) {
    const { schemas } = machine.model;
    this.positions = schemas.flatMap(({ move }) => move ?? []);
    this.readsPlaces = schemas.map(({ effects, move }) =>
      (move?.sideEffects ?? effects).some((part) =>
        // An effect for all objects, such as leaving every place, visits the facts that hold.
        [...partNeeds(part, 0), ...(part.variables.length > 0 ? [part] : [])].some(({ layout }) =>
          this.positions.some((position) => position.layout === layout),
        ),
      ),
    );
    this.mayStepsReadPlaces = schemas.some(({ move, index }) => move && this.readsPlaces[index]);
  }

  clear(): void {
    this.walkers = [];
    this.due = NEVER;
  }

  /** Follows a trip from a turn on. The state must have its earlier steps. */
  add(trip: Trip, turn: number): void {
    const walker = { trip, taken: 0, due: trip.start, place: trip.place, shown: trip.place };
    walker.taken = eachStep(trip, turn, ({ to, schema }, start) => {
      walker.place = to;
      walker.shown = to;
      walker.due = start + schema.turns;
    });
    walker.due = trip.turns?.[walker.taken] ?? walker.due;
    this.due = Math.min(this.due, walker.due);
    this.walkers.push(walker);
  }

  mayStepIn(turn: number): boolean {
    return this.due <= turn;
  }

  /**
   * Prepares the state for a turn with some other acts, and then buffers the side effects of the steps in it. The
   * state keeps the places from before the turn.
   */
  step(turn: number, acts: readonly { schema: LiftedSchema }[]): void {
    const { machine, readsPlaces, mayStepsReadPlaces, walkers } = this;
    const { writes, sideEffects, tally } = machine;
    let isRead = acts.some(({ schema }) => readsPlaces[schema.index]);
    let kept = 0;
    for (const walker of walkers) {
      const { trip, taken, due } = walker;
      // A trip may have been cut short since the last turn.
      if (taken >= trip.count) this.show(walker);
      else {
        walkers[kept++] = walker;
        isRead ||= mayStepsReadPlaces && due === turn && readsPlaces[trip.steps[trip.first + taken].schema.index];
      }
    }
    walkers.length = kept;
    if (isRead) this.showAll();
    this.due = NEVER;
    for (const walker of walkers) {
      if (walker.due === turn) {
        const { trip } = walker;
        const { schema, objects, isQuiet, to } = trip.steps[trip.first + walker.taken++];
        tally.runs[schema.index]++;
        writes.writer = trip.agent;
        if (!isQuiet) sideEffects[schema.index](trip.agent, objects);
        walker.place = to;
        walker.due = trip.turns?.[walker.taken] ?? turn + schema.turns;
      }
      if (walker.due < this.due) this.due = walker.due;
    }
  }

  /** Brings every agent's place up to date. */
  showAll(): void {
    for (const walker of this.walkers) this.show(walker);
  }

  /** Brings up to date only where one agent is, and who else is there. */
  showAround(agent: number): void {
    for (const walker of this.walkers) if (walker.trip.agent === agent) this.show(walker);
    const places = this.positions.flatMap(
      ({ layout, moverColumn }) => this.machine.tables[layout.index].index(moverColumn)[agent],
    );
    const [place] = places;
    if (places.length === 0 || places.some((other) => other !== place)) this.showAll();
    else for (const walker of this.walkers) if (walker.place === place || walker.shown === place) this.show(walker);
  }

  private show(walker: Walker): void {
    const { trip, place, shown } = walker;
    if (place === shown) return;
    const { layout, moverColumn: column } = trip.steps[trip.first].schema.move as PositionTable;
    const position = this.machine.tables[layout.index];
    position.set(position.cellOf(column, trip.agent, shown), 0);
    position.set(position.cellOf(column, trip.agent, place), 1);
    this.machine.crowds.outdate();
    walker.shown = place;
  }
}
