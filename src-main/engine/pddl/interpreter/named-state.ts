import { type Call, callText, type FluentValue, type Term, TOTAL_COST, TOTAL_TIME } from '../model';

/** The facts of one predicate. */
export class FactSet {
  private readonly byText: Map<string, Call>;
  /** For each argument position that has been asked about, the facts by their object there. */
  private indexes: Map<Term, Call[]>[] = [];

  constructor(source?: FactSet) {
    this.byText = new Map(source?.byText);
  }

  has(fact: Call): boolean {
    return this.byText.has(callText(fact));
  }

  /** Adds a fact, and returns whether it was new. */
  add(fact: Call): boolean {
    const text = callText(fact);
    if (this.byText.has(text)) return false;
    this.byText.set(text, fact);
    this.indexes.forEach((index, position) => {
      enter(index, fact, position);
    });
    return true;
  }

  delete(fact: Call): void {
    if (this.byText.delete(callText(fact))) this.indexes = [];
  }

  get size(): number {
    return this.byText.size;
  }

  all(): Iterable<Call> {
    return this.byText.values();
  }

  with(position: number, object: Term): readonly Call[] {
    if (!this.indexes[position]) {
      this.indexes[position] = new Map();
      for (const fact of this.all()) enter(this.indexes[position], fact, position);
    }
    return this.indexes[position].get(object) ?? [];
  }
}

function enter(index: Map<Term, Call[]>, fact: Call, position: number): void {
  const facts = index.get(fact.terms[position]);
  if (facts) facts.push(fact);
  else index.set(fact.terms[position], [fact]);
}

/**
 * A state that holds facts, including derived ones, and numbers by name. It is never modified, and shares what it can
 * with its successors.
 */
export class NamedState {
  constructor(
    readonly relations: ReadonlyMap<string, FactSet>,
    /** The numbers, keyed by `callText` and without `total-cost`. A number that is missing has no value. */
    readonly numbers: ReadonlyMap<string, FluentValue>,
    readonly totalCost: number,
    readonly steps: number,
  ) {}

  has(fact: Call): boolean {
    return this.relations.get(fact.name)?.has(fact) ?? false;
  }

  value(fluent: Call): number | undefined {
    if (fluent.name === TOTAL_COST) return this.totalCost;
    return this.numbers.get(callText(fluent))?.value ?? (fluent.name === TOTAL_TIME ? this.steps : undefined);
  }

  facts(): Call[] {
    return [...this.relations.values()].flatMap((relation) => [...relation.all()]);
  }

  values(): FluentValue[] {
    return [...this.numbers.values()];
  }
}
