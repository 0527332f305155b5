import { type Bindings, bindingsTemplate } from '../code/conditions';
import type { Storage } from '../state/storage';

/**
 * Keeps a machine's stored derived facts up to date. A stratum is recomputed when it is read after its sources changed.
 */
export class DerivedTables {
  /** For each stratum, the sum of its sources' versions when it was last computed. */
  private readonly versions: number[] = [];
  private readonly rules: Bindings[][] = [];

  constructor(private readonly machine: Storage) {}

  /** Call this when an agent has come or gone, which no table's version shows. */
  outdate(): void {
    this.versions.length = 0;
  }

  refresh(index: number): void {
    const { machine } = this;
    const { model, tables, reads } = machine;
    const { rules, sources } = model.vocabulary.strata[index];
    let version = 0;
    for (const source of sources) version += tables[source.index].version;
    if (version === this.versions[index]) return;
    // From here on the stratum counts as fresh, so that its rules read the facts found so far.
    this.versions[index] = version;
    this.rules[index] ??= rules.map(({ parameters, body }) => bindingsTemplate(model, parameters, body)(machine));
    for (const { head } of rules) tables[head.index].load([]);
    const noted = reads.open();
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const [at, { head }] of rules.entries()) {
        const table = tables[head.index];
        const before = table.version;
        this.rules[index][at](-1, (...objects) => {
          const cell = head.cellOf(objects);
          if (cell >= 0) table.set(cell, 1);
        });
        hasGrown ||= table.version > before;
      }
    }
    reads.close(noted);
  }
}
