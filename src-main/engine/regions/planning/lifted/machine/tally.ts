import { type Bindings, bindingsTemplate } from '../code/conditions';
import { needsOf } from '../model/access';
import type { LiftedFormula } from '../model/formula';
import type { Storage } from '../state/storage';

/** A counted derived predicate, with the facts that it had when it was last looked at. */
interface Watched {
  table: number;
  sources: number[];
  version: number;
  bindings: Bindings;
  facts: Set<string>;
}

/**
 * Collects the data for a project's counters: how often each action ran, and how much the counted facts and numbers
 * rose.
 */
export class CounterTally {
  /** How often each schema ran. */
  readonly runs: Float64Array;
  /** How much each table rose. A fact that becomes true rises by 1. */
  readonly rises: Float64Array;
  /** Holds 1 for each table that is basic and counted. */
  readonly isCounted: Uint8Array;
  /** The value of each cell before the changes that are being applied, keyed by cell and table. */
  private readonly before = new Map<number, number>();
  private readonly derived: Watched[] = [];

  constructor(private readonly machine: Storage) {
    const { model } = machine;
    const { vocabulary } = model;
    this.runs = new Float64Array(model.schemas.length);
    this.rises = new Float64Array(vocabulary.layouts.length);
    this.isCounted = new Uint8Array(vocabulary.layouts.length);
    const layouts = Object.values(model.project.settings.counters).flatMap((counter) => {
      if ('action' in counter) return [];
      return ('fact' in counter ? vocabulary.find(counter.fact, false) : vocabulary.find(counter.number, true)) ?? [];
    });
    for (const layout of new Set(layouts)) {
      if (!vocabulary.isDerived(layout)) this.isCounted[layout.index] = 1;
      else {
        const terms = layout.columns.map((kind) => ({ kind }));
        const formula: LiftedFormula = vocabulary.fact({ layout, terms });
        const sources = needsOf(formula).map((need) => need.layout.index);
        const bindings = bindingsTemplate(model, terms, formula)(machine);
        this.derived.push({ table: layout.index, sources, version: -1, bindings, facts: new Set() });
      }
    }
  }

  /** Whether the rises of a table, basic or derived, are added up. */
  counts(table: number): boolean {
    return this.isCounted[table] === 1 || this.derived.some((watched) => watched.table === table);
  }

  /** Returns the value of each of the project's counters, keyed by its name. */
  counters(): Map<string, number> {
    const { schemas, vocabulary, project } = this.machine.model;
    const counts = new Map<string, number>();
    for (const [name, counter] of Object.entries(project.settings.counters)) {
      if ('action' in counter) {
        const own = schemas.filter(({ action }) => action.name === counter.action);
        counts.set(
          name,
          own.reduce((sum, { index }) => sum + this.runs[index], 0),
        );
      } else {
        const layout = 'fact' in counter ? vocabulary.find(counter.fact, false) : vocabulary.find(counter.number, true);
        counts.set(name, layout ? this.rises[layout.index] : 0);
      }
    }
    return counts;
  }

  /** Call this before each write to a counted table. */
  noteWrite(table: number, cell: number, old: number): void {
    const key = cell * this.rises.length + table;
    if (!this.before.has(key)) this.before.set(key, old);
  }

  /** Adds up the rises from the writes of one action or change. If `counts` is false, it discards them. */
  finishAction(counts: boolean): void {
    const { before, rises } = this;
    if (before.size === 0) return;
    for (const [key, old] of before) {
      const table = key % rises.length;
      const rise = (this.machine.tables[table].get(Math.floor(key / rises.length)) || 0) - (old || 0);
      if (counts && rise > 0) rises[table] += rise;
    }
    before.clear();
  }

  /** Works like `finishAction`, and also counts derived facts. Call it after the last action of a turn. */
  finishChanges(counts: boolean): void {
    this.finishAction(counts);
    for (let at = 0; at < this.derived.length; at++) this.look(this.derived[at], counts);
  }

  private look(watched: Watched, counts: boolean): void {
    const { tables, reads } = this.machine;
    const version = watched.sources.reduce((sum, source) => sum + tables[source].version, 0);
    if (version === watched.version) return;
    const facts = new Set<string>();
    const noted = reads.open();
    watched.bindings(-1, (...objects) => facts.add(objects.join()));
    reads.close(noted);
    for (const fact of facts) if (counts && !watched.facts.has(fact)) this.rises[watched.table]++;
    watched.facts = facts;
    watched.version = version;
  }
}
