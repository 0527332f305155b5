import type { Project } from '../../../project/project';
import type { GroundAction, State } from '../../../task/task';
import { type Formula, FormulaGrounder, formulaHolds, readByFormula } from '../formula';
import type { LevelLink } from '../ground-world';
import type { KeptEvent } from './leg';

/** An event that the coarser level never reported is a last resort. */
const INVENTED_EVENT_COST = 10;

export interface Taboo {
  text: string;
  formula: Formula;
  /** The same at the coarser level, if it can state it. */
  coarseFormula: Formula;
}

/** What the project demands of the alibis between two levels. */
export class AlibiRules {
  /** The variables that a `never` condition reads. */
  readonly guarded: ReadonlySet<number>;
  private readonly taboos: Taboo[];
  private readonly controlled: ReadonlySet<string>;
  private readonly kept: ReadonlySet<string>;
  private readonly coarseActionNames: ReadonlySet<string>;

  constructor(
    private readonly link: LevelLink,
    { never, settings }: Project,
  ) {
    const { coarse, fine } = link;
    this.taboos = never
      .filter(({ levels }) => levels.includes(fine.number))
      .map(({ text, condition, levels }) => ({
        text,
        formula: new FormulaGrounder(fine).condition(condition),
        coarseFormula: levels.includes(coarse.number) && new FormulaGrounder(coarse).condition(condition),
      }));
    this.guarded = new Set(this.taboos.flatMap(({ formula }) => [...readByFormula(fine, formula)]));
    this.controlled = new Set(settings.controlled);
    this.kept = new Set(settings.keep);
    this.coarseActionNames = new Set(coarse.level.domain.actions.map(({ name }) => name));
  }

  /** Whether an alibi may hold the finer action only where the coarser level reported it. */
  isReserved(action: GroundAction): boolean {
    return this.whyReserved(action) !== undefined;
  }

  whyReserved(action: GroundAction): string | undefined {
    const agent = this.link.fine.agentOf(action);
    return this.controlled.has(agent) ? `${agent} is controlled` : undefined;
  }

  costOf(action: GroundAction): number {
    return this.kept.has(action.name) && this.coarseActionNames.has(action.name) ? INVENTED_EVENT_COST : 1;
  }

  /** The kept actions among a coarse turn's, and those that a controlled agent was told to do. */
  eventsIn(actions: readonly GroundAction[]): KeptEvent[] {
    return actions
      .filter((action) => this.kept.has(action.name) || this.controlled.has(this.link.coarse.agentOf(action)))
      .map((coarse) => ({ coarse, actions: this.link.counterparts.of(coarse) }));
  }

  /** The `never` conditions, less those that hold already and those that the coarser level itself brought about. */
  taboosFrom(start: State, coarseStates: readonly State[]): Taboo[] {
    const { coarse, fine } = this.link;
    return this.taboos.filter(
      ({ formula, coarseFormula }) =>
        !formulaHolds(fine, start, formula) &&
        !coarseStates.some((state) => formulaHolds(coarse, state, coarseFormula)),
    );
  }
}
