import type { Call } from '../../pddl/model';
import { type GroundCondition, type GroundRule, NO_CONDITION } from '../task';
import type { DraftCondition } from './instantiator';

/** The predicate of auxiliary facts. No PDDL name can equal it. */
const AUXILIARY = '(or)';

/** Gathers ground rules stratum by stratum, and turns drafts into conjunctions by naming their disjunctions. */
export class RuleCollector {
  /** The literals of all conditions so far. */
  literalCount = 0;
  private readonly all: GroundRule[][] = [];
  private readonly names = new Map<string, number>();
  /**
   * For each fact, the stamp of the last condition that contained it. The stamp is negative if the fact was negated.
   */
  private readonly seen: number[];
  private stamp = 0;

  /** Auxiliary facts are appended to `facts`. */
  constructor(private readonly facts: Call[]) {
    this.seen = facts.map(() => 0);
  }

  get strata(): GroundRule[][] {
    return this.all.filter((rules) => rules.length > 0);
  }

  openStratum(): void {
    this.all.push([]);
  }

  addRules(head: number, body: DraftCondition): void {
    for (const condition of this.conditions(body.options))
      this.all[this.all.length - 1].push({ head, body: condition });
  }

  /** Turns a draft into a condition. Returns `undefined` if it contradicts itself. */
  condition(draft: DraftCondition | undefined): GroundCondition | undefined {
    if (!draft) return undefined;
    if (draft.isTrue) return NO_CONDITION;
    const literals = draft.choices
      ? [...draft.literals, ...draft.choices.map((options) => this.nameOf(options))]
      : draft.literals;
    const stamp = ++this.stamp;
    const positive: number[] = [];
    let negative: number[] | undefined;
    for (let i = 0; i < literals.length; i++) {
      const literal = literals[i];
      const fact = literal < 0 ? ~literal : literal;
      const mark = literal < 0 ? -stamp : stamp;
      if (this.seen[fact] === -mark) return undefined;
      if (this.seen[fact] === mark) continue;
      this.seen[fact] = mark;
      if (literal >= 0) positive.push(fact);
      else if (negative?.push(fact) === undefined) negative = [fact];
    }
    this.literalCount += literals.length;
    return {
      positive: positive.slice(),
      negative: negative ?? NO_CONDITION.negative,
      comparisons: draft.comparisons ?? NO_CONDITION.comparisons,
    };
  }

  private conditions(drafts: DraftCondition[]): GroundCondition[] {
    return drafts.map((draft) => this.condition(draft)).filter((condition) => condition !== undefined);
  }

  private nameOf(options: DraftCondition[]): number {
    const bodies = this.conditions(options);
    const key = bodies.map(keyOf).join('|');
    let head = this.names.get(key);
    if (head === undefined) {
      head = this.facts.push({ name: AUXILIARY, terms: [String(this.names.size)] }) - 1;
      this.seen.push(0);
      this.names.set(key, head);
      for (const body of bodies) this.all[this.all.length - 1].push({ head, body });
    }
    return head;
  }
}

function keyOf({ positive, negative, comparisons }: GroundCondition): string {
  return `${positive.join()}~${negative.join()}${comparisons.length > 0 ? JSON.stringify(comparisons) : ''}`;
}
