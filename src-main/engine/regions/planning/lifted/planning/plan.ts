import type { ActionStep } from '../model/schema';
import type { Aim } from './aim';
import type { MoveRoute } from './map-cache';

/** What an agent is going to do. Each leg is a route or a single action. */
export class Plan {
  /** The agent's progress: the index of the leg, and of the step within that leg. */
  leg = 0;
  step = 0;

  /** If `isPartial`, the plan only gets nearer to the aim, because the whole way was too long to search. */
  constructor(
    public aim: Aim,
    readonly legs: readonly MoveRoute[],
    readonly isPartial: boolean,
  ) {}

  get isOver(): boolean {
    return this.leg === this.legs.length;
  }

  get next(): ActionStep {
    return this.legs[this.leg][this.step];
  }

  /** Advances by some steps, which must lie within one leg. */
  advance(steps: number): void {
    this.step += steps;
    if (this.step < this.legs[this.leg].length) return;
    this.leg++;
    this.step = 0;
  }
}
