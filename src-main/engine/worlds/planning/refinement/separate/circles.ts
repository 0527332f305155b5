import type { RefinementSettings } from '../../../../project/schema';
import type { GroundAction } from '../../../../task/task';
import type { LevelLink } from '../../ground-world';
import type { AlibiRules } from '../alibi-rules';
import type { Pacer } from '../pacer';
import { Casebook, exactText, type Shelf } from './casebook';
import { Circle } from './circle';
import { Sphere } from '../../sphere';

/** When the casebooks of a link hold more, they are begun anew. */
export const MOST_REMEMBERED_ALIBIS = 200_000;
/** More agents than this who depend on one another are searched along with everybody else. */
export const LARGEST_CIRCLE = 16;

/** The circles of a link's finer level and what they have found. All runs of a world share them. */
export class Circles {
  private readonly shelf: Shelf = { answers: 0, books: 0 };
  private readonly casebooks = new Map<string, Casebook>();
  private readonly byAgents = new Map<string, Circle>();
  private writers: Map<number, Set<string>> | undefined;

  constructor(
    private readonly link: LevelLink,
    private readonly rules: AlibiRules,
    private readonly settings: RefinementSettings,
  ) {}

  /** `agents` are joined by spaces. */
  of(agents: string, pacer: Pacer): Circle {
    if (this.shelf.answers > MOST_REMEMBERED_ALIBIS) this.forget();
    let circle = this.byAgents.get(agents);
    if (!circle) {
      circle = this.newCircle(agents.split(' '));
      this.byAgents.set(agents, circle);
      pacer.offerPause();
    }
    return circle;
  }

  forget(): void {
    this.casebooks.clear();
    this.byAgents.clear();
    this.shelf.answers = 0;
  }

  /** Some agents and all who can change the variables or what any of them needs. Nothing where those are too many. */
  withHelpers(agents: readonly string[], variables: readonly number[]): string[] | undefined {
    const { ledger } = this.link.fine;
    this.writers ??= this.findWriters();
    const found = new Set(agents);
    const needed = [...variables];
    for (const agent of found) {
      for (const { index } of this.freeActionsOf(agent)) ledger.pushReads(index, needed);
      for (const variable of new Set(needed.splice(0))) {
        for (const writer of this.writers.get(variable) ?? []) if (found.add(writer).size > LARGEST_CIRCLE) return undefined;
      }
    }
    return [...found];
  }

  private freeActionsOf(agent: string): GroundAction[] {
    const { actionsByAgent, task } = this.link.fine;
    return (actionsByAgent.get(agent) ?? []).map((at) => task.actions[at]).filter((each) => !this.rules.isReserved(each));
  }

  private newCircle(agents: string[]): Circle {
    const { link, rules, shelf } = this;
    const actions = agents.flatMap((agent) => this.freeActionsOf(agent));
    const isFact = (variable: number): boolean => variable < link.fine.task.basicFactCount;
    const sphere = new Sphere(link.fine, actions, (each) => isFact(each) || link.projector.sameAs(each) >= 0);
    const task = sphere.task();
    const text = exactText([
      [task.facts.length, task.basicFactCount, task.declaredFactCount, task.numbers.length],
      task.strata,
      task.actions.map(({ precondition: { positive, negative, comparisons }, adds, deletes, updates, conditional }) => [
        positive,
        negative,
        comparisons,
        adds,
        deletes,
        updates,
        conditional,
      ]),
    ]);
    const casebook = this.casebooks.get(text) ?? new Casebook(task, this.settings, shelf);
    this.casebooks.set(text, casebook);
    if (agents.length > 1) shelf.answers += agents.length;
    return new Circle(link, rules, sphere, casebook);
  }

  private findWriters(): Map<number, Set<string>> {
    const { actionsByAgent, ledger } = this.link.fine;
    const writers = new Map<number, Set<string>>();
    for (const agent of actionsByAgent.keys()) {
      const writes: number[] = [];
      for (const { index } of this.freeActionsOf(agent)) ledger.pushWrites(index, writes);
      for (const variable of writes) writers.set(variable, (writers.get(variable) ?? new Set<string>()).add(agent));
    }
    return writers;
  }
}
