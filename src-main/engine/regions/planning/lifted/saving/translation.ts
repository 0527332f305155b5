import { Refusal } from '../../../../base/refusal';
import { type Call, callText } from '../../../../pddl/model';
import type { SavedMachineState, SavedSimulator } from '../../formats/simulator';
import type { MachineState } from '../machine/machine';
import type { numberedCall } from '../machine/naming';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';

/** A note lists so many calls of an action. It lists all facts and numbers. */
const EXAMPLES_IN_NOTE = 3;

export function damaged(how: string): Refusal {
  return new Refusal(`this run is damaged: ${how}`);
}

/** Maps the names in a save to a model, which may come from an edited project, and notes what that model lacks. */
export class Translation {
  /** The present number of each saved object, or -1. */
  readonly objects: number[];
  /** For each saved action, the model's schemas of that name. */
  private readonly schemas: LiftedSchema[][];
  private readonly losses = new Map<string, { examples: Set<string>; most: number }>();
  private readonly isNew: (object: number) => boolean;

  /** `initial` is the model's initial state, which supplies the facts of new objects and tables. */
  constructor(
    private readonly model: LiftedModel,
    private readonly saved: SavedSimulator,
    private readonly initial: MachineState,
  ) {
    this.objects = saved.objects.map((name) => model.universe.numberOf(name));
    this.schemas = saved.actions.map(([name]) => model.schemas.filter(({ action }) => action.name === name));
    const known = new Set(this.objects);
    this.isNew = (object) => !known.has(object);
  }

  get notes(): string[] {
    return Array.from(this.losses, ([note, { examples, most }]) => {
      const more = examples.size - most;
      return `${note}: ${[...examples].slice(0, most).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
    });
  }

  /** Returns the first turn that starts at or after the time at which a saved turn started. */
  turn(saved: number): number {
    const { turnSeconds } = this.saved;
    return turnSeconds === this.model.level.turnSeconds ? saved : this.model.turnAt(saved * turnSeconds);
  }

  parameterCount(action: number): number {
    if (!this.saved.actions[action]) throw damaged('it names an action that it does not list');
    return this.saved.actions[action][1];
  }

  call(action: number, saved: readonly number[]): ReturnType<typeof numberedCall> {
    if (saved.length !== this.parameterCount(action)) throw damaged('an action lacks some of its objects');
    const objects = saved.map((object) => this.objects[object]);
    const schema = this.schemas[action].find(
      ({ parameters }) =>
        parameters.length === objects.length && parameters.every(({ kind }, at) => kind.has[objects[at]] === 1),
    );
    if (schema) return { schema, self: objects[schema.actorAt] ?? this.model.universe.world, objects };
    const [name] = this.saved.actions[action];
    this.lose(
      `the project can no longer run these calls of "${name}", so the history leaves them out, though not their outcome`,
      name,
      saved,
      EXAMPLES_IN_NOTE,
    );
    return undefined;
  }

  /** Finds the model's rule that has the name and the effect of a saved one. */
  rule(saved: number): number | undefined {
    const { name, effect } = this.saved.rules[saved] ?? {};
    const rule = this.model.rules.find(({ rule }) => rule.name === name && rule.effect.text === effect);
    return rule?.index;
  }

  /**
   * Translates a state. `turn` is that state's turn, from which a fact that has just been given a lifetime starts to
   * fade.
   */
  state(saved: SavedMachineState, turn: number): MachineState {
    const { model, initial } = this;
    const { vocabulary, schemas } = model;
    const values = new Map(
      initial.tables.map(({ table, cells, values }) => [
        table,
        new Map(Array.from(cells, (cell, at) => [cell, values?.[at] ?? 1])),
      ]),
    );
    const expiryOf = new Map<string, number>();
    for (const entry of saved.tables) this.readTable(entry, values, expiryOf);
    const runs = schemas.map(() => 0);
    for (const [action, count] of saved.runs.entries()) {
      const schema = this.schemas[action]?.[0];
      if (schema) runs[schema.index] += count;
    }
    const rises = vocabulary.layouts.map(({ name, isNumber }) => {
      const table = this.saved.tables.findIndex((each) => each.name === name && each.isNumber === isNumber);
      return saved.rises[table] ?? 0;
    });
    const tables = Array.from(values, ([table, cells]) => ({
      table,
      cells: Float64Array.from(cells.keys()),
      values: vocabulary.layouts[table].isNumber ? Float64Array.from(cells.values()) : undefined,
    }));
    const expiries = tables.flatMap(({ table, cells }) => {
      const { lifetime } = vocabulary.layouts[table];
      return lifetime > 0
        ? Array.from(cells).flatMap((cell) => [table, cell, expiryOf.get(`${table} ${cell}`) ?? turn + lifetime])
        : [];
    });
    const absent = [
      ...saved.absent.map((agent) => this.objects[agent]).filter((agent) => agent >= 0),
      ...initial.absent.filter(this.isNew),
    ];
    return { tables, expiries, absent, runs, rises };
  }

  /**
   * Saved facts take priority. The table keeps from the problem only the facts about objects that the save does not
   * know.
   */
  private readTable(
    entry: SavedMachineState['tables'][number],
    into: Map<number, Map<number, number>>,
    expiryOf: Map<string, number>,
  ): void {
    const { vocabulary } = this.model;
    const saved = this.saved.tables[entry.table];
    if (!saved || entry.objects.length !== entry.size * saved.columns || entry.size > Math.max(1, entry.objects.length))
      throw damaged('a state does not fit its tables');
    const found = vocabulary.find(saved.name, saved.isNumber);
    const layout = found && !vocabulary.isDerived(found) ? found : undefined;
    const cells = new Map<number, number>();
    if (layout) {
      into.set(layout.index, cells);
      for (const [at, cell] of layout.initial.cells.entries())
        if (layout.columns.length !== saved.columns || layout.objectsAt(cell).some(this.isNew))
          cells.set(cell, layout.initial.values[at]);
    }
    for (let row = 0; row < entry.size; row++) {
      const objects = entry.objects.slice(row * saved.columns, (row + 1) * saved.columns);
      const cell = layout?.cellOf(objects.map((object) => this.objects[object])) ?? -1;
      const kind = saved.isNumber ? 'numbers' : 'facts';
      if (cell < 0)
        this.lose(
          `the project no longer has these ${kind} of "${saved.name}", so they are left out`,
          saved.name,
          objects,
        );
      else cells.set(cell, Number(entry.values?.[row] ?? 1));
      if (entry.expiries?.[row]) expiryOf.set(`${layout?.index} ${cell}`, this.turn(entry.expiries[row]));
    }
  }

  private lose(note: string, name: string, objects: readonly number[], most = Number.POSITIVE_INFINITY): void {
    const call: Call = { name, terms: objects.map((object) => this.saved.objects[object] ?? '?') };
    const examples = this.losses.get(note)?.examples ?? new Set<string>();
    this.losses.set(note, { examples: examples.add(callText(call)), most });
  }
}
