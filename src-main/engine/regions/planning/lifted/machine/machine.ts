import { timeOfDay } from '../../../../project/clock';
import { type Effects, effectsTemplate } from '../code/actions';
import type { Template } from '../code/code-writer';
import { changeTemplate } from '../code/conditions';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import { BarredCalls } from '../state/barred-calls';
import { CrowdCounts } from '../state/crowd-counts';
import { Fading } from '../state/fading';
import { Channels, ReadLog } from '../state/reads';
import type { Storage } from '../state/storage';
import { Table } from '../state/table';
import { TrialChanges } from '../state/trial';
import { WriteBuffer } from '../state/writes';
import { DerivedTables } from './derived-tables';
import { CounterTally } from './tally';

/** A copy of everything that can change in a machine. A table of facts has no `values`. */
export interface MachineState {
  tables: { table: number; cells: Float64Array; values?: Float64Array }[];
  /** A flat list of table, cell and expiry. */
  expiries: number[];
  absent: number[];
  runs: number[];
  rises: number[];
}

const templates = new WeakMap<LiftedModel, Map<string, Template<unknown>>>();

/**
 * One state of a model, with the compiled code that works on it. It applies effects, and does not know who chose them.
 */
export class Machine implements Storage {
  readonly tables: Table[];
  /** Holds 1 for each agent that is not at the site, and each object that has yet to be created. */
  readonly absent: Uint8Array;
  readonly channels: Channels;
  readonly reads: ReadLog;
  readonly writes = new WriteBuffer();
  readonly barred = new BarredCalls();
  readonly trial: TrialChanges;
  readonly crowds: CrowdCounts;
  readonly derivation = new DerivedTables(this);
  readonly fading: Fading;
  readonly tally: CounterTally;
  /** The compiled effects of each schema and each rule. They put their writes into `writes`. */
  readonly effects: Effects[];
  readonly ruleEffects: (() => void)[];
  /** For each schema that is a move, the compiled effects other than changing the agent's place. */
  readonly sideEffects: Effects[];
  /** The static tables that outside changes have written. */
  readonly altered = new Set<number>();
  private readonly functions = new Map<string, unknown>();

  constructor(readonly model: LiftedModel) {
    const { universe, vocabulary } = model;
    this.tables = vocabulary.layouts.map((layout) => new Table(layout, universe.world));
    this.absent = new Uint8Array(universe.world + 1);
    this.channels = new Channels(vocabulary.layouts, universe.world);
    this.reads = new ReadLog(this.channels.mask);
    this.trial = new TrialChanges(this.tables);
    this.crowds = new CrowdCounts(universe.agents.members.length);
    this.fading = new Fading(this.tables);
    for (const table of this.tables) {
      const { index, initial, lifetime } = table.layout;
      table.load(initial.cells, initial.values);
      if (lifetime > 0) for (const cell of initial.cells) this.fading.renew(index, cell, lifetime);
    }
    for (const agent of model.absentAtStart) this.absent[agent] = 1;
    this.tally = new CounterTally(this);
    this.tally.finishChanges(false);
    this.effects = model.schemas.map((schema) =>
      this.compiled(`effects ${schema.index}`, () => effectsTemplate(model, schema, schema.effects)),
    );
    this.sideEffects = model.schemas.map((schema) =>
      this.compiled(`side effects ${schema.index}`, () =>
        effectsTemplate(model, schema, schema.move?.sideEffects ?? []),
      ),
    );
    this.ruleEffects = model.rules.map(({ index, effects }) =>
      this.compiled(`rule ${index}`, () => changeTemplate(model, effects)),
    );
  }

  /** Returns the compiled function for `key`. Its source is written only once for all machines of the model. */
  compiled<Compiled>(key: string, write: () => Template<Compiled>): Compiled {
    if (!this.functions.has(key)) {
      const known = templates.get(this.model) ?? new Map<string, Template<unknown>>();
      const template = known.get(key) ?? write();
      templates.set(this.model, known.set(key, template));
      this.functions.set(key, template(this));
    }
    return this.functions.get(key) as Compiled;
  }

  /** Makes exactly these agents absent. */
  setAbsent(agents: readonly number[]): void {
    this.absent.fill(0);
    for (const agent of agents) this.absent[agent] = 1;
    this.derivation.outdate();
  }

  setAbsence(agent: number, isAbsent: boolean): void {
    this.absent[agent] = Number(isAbsent);
    this.derivation.outdate();
  }

  /** Sets `(clock)` and `(time-of-day)` to the start of a turn. */
  setClock(turn: number): void {
    const { model, tables } = this;
    if (model.clocks.length === 0) return;
    const time = model.timeAt(turn);
    tables[model.clocks[0].index].set(0, time);
    tables[model.clocks[1].index].set(0, timeOfDay(time, model.project.settings.clock));
    this.crowds.outdate();
  }

  /**
   * Applies a call's effects as a trial, and returns true. Returns false if one of them has no value or the call is
   * barred. If `matters` is given, only the tables that it marks are written.
   */
  tryCall(schema: LiftedSchema, self: number, objects: readonly number[], matters?: Uint8Array): boolean {
    const { writes, barred } = this;
    const { index, updatesNumbers } = schema;
    if (!barred.isEmpty && barred.has(schema, self, objects)) return false;
    const from = writes.count;
    writes.matters = matters;
    this.effects[index](self, objects);
    writes.matters = undefined;
    const isDefined = !updatesNumbers || writes.firstUndefined(this.tables, from) < 0;
    if (isDefined) this.trial.take(writes, from, matters);
    writes.count = from;
    return isDefined;
  }

  /** Whether one of the writes from `from` on would change anything. */
  wouldChange(from: number): boolean {
    for (let at = from; at < this.writes.count; at++) if (this.changes(at)) return true;
    return false;
  }

  /** Whether one of the buffered writes adds a fact that has a lifetime. */
  wouldRenew(): boolean {
    const { writes, tables } = this;
    for (let at = 0; at < writes.count; at++)
      if (tables[writes.tables[at]].layout.lifetime > 0 && writes.amounts[at] === 1) return true;
    return false;
  }

  changes(at: number): boolean {
    const { writes } = this;
    const old = this.tables[writes.tables[at]].get(writes.cells[at]);
    const value = writes.result(at, old);
    return value !== old && !Number.isNaN(value);
  }

  /**
   * Applies the buffered writes from `from` on, and removes them from the buffer. Lifetimes count from the start of
   * turn `born`, and a fact that would have faded by `now` is not added. A write without a result is skipped.
   */
  apply(from: number, born: number, now = born, isCounted = true): void {
    const { writes, tables, tally } = this;
    for (let at = from; at < writes.count; at++) {
      const index = writes.tables[at];
      if (at > from && writes.writers[at] !== writes.writers[at - 1]) tally.finishAction(isCounted);
      const table = tables[index];
      const cell = writes.cells[at];
      const old = table.get(cell);
      const value = writes.result(at, old);
      const { lifetime, isFluent } = table.layout;
      if (lifetime > 0 && value === 1) {
        if (born + lifetime <= now) continue;
        this.fading.renew(index, cell, born + lifetime);
      }
      if (value === old || Number.isNaN(value)) continue;
      if (tally.isCounted[index] === 1) tally.noteWrite(index, cell, old);
      if (!isFluent) this.altered.add(index);
      table.set(cell, value);
    }
    writes.count = from;
    this.crowds.outdate();
    tally.finishChanges(isCounted);
  }

  save(): MachineState {
    const changing = this.tables.filter(
      ({ layout }) => (layout.isFluent || this.altered.has(layout.index)) && !this.model.vocabulary.isDerived(layout),
    );
    return {
      tables: changing.map((table) => {
        const cells = Float64Array.from(table.cells());
        const values = table.layout.isNumber ? cells.map((cell) => table.get(cell)) : undefined;
        return { table: table.layout.index, cells, values };
      }),
      expiries: this.fading.entries(),
      absent: this.model.universe.mayBeAbsent.members.filter((object) => this.absent[object] === 1),
      runs: [...this.tally.runs],
      rises: [...this.tally.rises],
    };
  }

  load({ tables, expiries, absent, runs, rises }: MachineState): void {
    for (const index of this.altered) {
      const { cells, values } = this.tables[index].layout.initial;
      this.tables[index].load(cells, values);
    }
    this.altered.clear();
    for (const { table, cells, values } of tables) {
      this.tables[table].load(cells, values);
      if (!this.tables[table].layout.isFluent) this.altered.add(table);
    }
    this.fading.load(expiries);
    this.setAbsent(absent);
    this.tally.runs.set(runs);
    this.tally.rises.set(rises);
    this.tally.finishChanges(false);
    this.crowds.outdate();
  }
}
