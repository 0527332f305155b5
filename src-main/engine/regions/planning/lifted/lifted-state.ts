import { type Call, type Condition, callText, type FluentValue, TOTAL_COST, type TypedName } from '../../../pddl/model';
import type { Binding } from '../../../pddl/substitute';
import { cacheKeyOf, isSpare } from '../../../project/late-objects';
import type { Snapshot } from '../../../project/snapshot';
import type { Changeable } from '../site/changeable';
import { WORLD_AGENT } from '../site/views';
import { callsTemplate } from './code/actions';
import { type Bindings, bindingsTemplate, type Holds, holdsTemplate } from './code/conditions';
import type { Machine } from './machine/machine';
import { cellCall, namedAct } from './machine/naming';
import type { Act } from './model/entries';
import { conjunctsOf } from './model/formula';
import type { TableLayout } from './model/layout';
import { rolesOf } from './model/roles';
import { cellsWith } from './state/cells-with';

/** Beyond this many calls of one agent and action, the rest are neither listed nor counted. */
const MOST_CALLS = 10_000;

const fixedFacts = new WeakMap<TableLayout, { key: object; facts: Call[] }>();

/**
 * Reads a state of the finest level by name. It looks at the machine directly, so it is valid only until that changes.
 */
export class LiftedState {
  /**
   * A cache of compiled conditions, keyed by the condition and then by the objects or variables that it was asked with.
   */
  private readonly compiled = new WeakMap<Condition, Map<string, Holds | Bindings>>();

  constructor(private readonly machine: Machine) {}

  get absent(): ReadonlySet<string> {
    const { universe } = this.machine.model;
    const objects = [...universe.agentsInOrder, ...universe.lateThings.members];
    return new Set(
      objects.filter((object) => this.machine.absent[object] === 1).map((object) => universe.names[object]),
    );
  }

  /** Returns the whole state, including static and derived facts. */
  snapshot(): Snapshot {
    const { project, level, universe, vocabulary } = this.machine.model;
    const isDeclared = ({ name }: TableLayout): boolean => level.domain.functions.some((each) => each.name === name);
    return {
      level: level.number,
      objects: project.lateObjects ? universe.objects.filter(({ name }) => !isSpare(name)) : universe.objects,
      facts: ([] as Call[]).concat(
        ...vocabulary.layouts.map((layout) => (layout.isNumber ? [] : this.sharedFactsOf(layout))),
      ),
      values: vocabulary.layouts.flatMap((layout) =>
        layout.isNumber && isDeclared(layout) ? this.valuesOf(layout) : [],
      ),
    };
  }

  /**
   * Returns the facts and numbers that actions, rules, lifetimes, the clock or outside changes can change, keyed by
   * text.
   */
  changing(): Map<string, number | true> {
    const { model, altered } = this.machine;
    const changing = new Map<string, number | true>();
    for (const layout of model.vocabulary.layouts) {
      if (!(layout.isFluent || altered.has(layout.index))) continue;
      if (!layout.isNumber) for (const fact of this.factsOf(layout)) changing.set(callText(fact), true);
      else if (layout.name !== TOTAL_COST)
        for (const { fluent, value } of this.valuesOf(layout)) changing.set(callText(fluent), value);
    }
    return changing;
  }

  /** Lists the basic facts and the numbers among `changing` that name an object. */
  changingAbout(name: string): Changeable {
    const { model, tables, altered } = this.machine;
    const found: Changeable = { facts: [], numbers: [] };
    for (const layout of model.vocabulary.layouts) {
      if (!(layout.isFluent || altered.has(layout.index)) || model.vocabulary.isDerived(layout)) continue;
      for (const cell of cellsWith(tables[layout.index], model.universe.numberOf(name)))
        found[layout.isNumber ? 'numbers' : 'facts'].push(cellCall(model, layout, cell));
    }
    return found;
  }

  /** Returns what `changing` has for a basic fact or a number. */
  changingValue(layout: TableLayout, objects: readonly number[]): number | true | undefined {
    const { tables, altered } = this.machine;
    const cell = layout.cellOf(objects);
    if (cell < 0 || !(layout.isFluent || altered.has(layout.index)) || layout.name === TOTAL_COST) return undefined;
    const value = tables[layout.index].get(cell);
    return layout.isNumber ? value : value === 1 || undefined;
  }

  holds(condition: Condition, binding: Binding = new Map()): boolean {
    const { model } = this.machine;
    const holds = this.compile(condition, [...binding].join(), () => {
      const scope = new Map(Array.from(binding, ([variable, name]) => [variable, model.universe.numberOf(name)]));
      return holdsTemplate(model, model.vocabulary.formula(condition, scope))(this.machine);
    });
    return holds(-1);
  }

  /** Lists each choice of objects for the variables that makes the condition true, without repeats. */
  bindings(variables: readonly TypedName[], condition: Condition): string[][] {
    const { model } = this.machine;
    const bindings = this.compile(condition, JSON.stringify(variables), () => {
      const entered = model.vocabulary.enter(variables);
      return bindingsTemplate(
        model,
        entered.variables,
        model.vocabulary.formula(condition, entered.scope),
      )(this.machine);
    });
    return this.distinct(bindings);
  }

  /** Lists the calls whose preconditions hold, ordered by agent. The calls of busy agents are included. */
  applicable(filter: { agent?: string; matches?(call: Call): boolean; limit?: number } = {}): {
    acts: Act[];
    total: number;
  } {
    const { machine } = this;
    const { model, writes } = machine;
    const { agent, matches, limit = Number.POSITIVE_INFINITY } = filter;
    const wanted = agent === WORLD_AGENT ? model.universe.world : agent && model.universe.numberOf(agent);
    const found = { acts: [] as Act[], total: 0 };
    for (const [self, role] of rolesOf(model)) {
      if ((wanted !== undefined && self !== wanted) || machine.absent[self] === 1) continue;
      for (const schema of role.schemas) {
        const calls: number[][] = [];
        const list = machine.compiled(`all calls ${schema.index}`, () =>
          callsTemplate(model, schema, conjunctsOf(schema.precondition)),
        );
        list(self, calls, MOST_CALLS);
        for (const objects of calls) {
          if (schema.updatesNumbers) machine.effects[schema.index](self, objects);
          const isDefined = writes.firstUndefined(machine.tables, 0) < 0;
          writes.count = 0;
          const act = (matches || found.total < limit) && namedAct(model, schema, self, objects);
          if (!isDefined || (act && matches && !matches(act.call))) continue;
          if (found.total++ < limit && act) found.acts.push(act);
        }
      }
    }
    return found;
  }

  /** The facts of a table that is still as the problem has it are named once, for all states. */
  private sharedFactsOf(layout: TableLayout): Call[] {
    const { model, altered } = this.machine;
    if (layout.isFluent || layout.stratum || altered.has(layout.index) || model.vocabulary.isDerived(layout))
      return this.factsOf(layout);
    const key = cacheKeyOf(model.project);
    const known = fixedFacts.get(layout);
    const facts = known?.key === key ? known.facts : this.factsOf(layout);
    fixedFacts.set(layout, { key, facts });
    return facts;
  }

  private factsOf(layout: TableLayout): Call[] {
    const facts = this.allFactsOf(layout);
    return this.machine.model.project.lateObjects ? facts.filter(({ terms }) => !terms.some(isSpare)) : facts;
  }

  private allFactsOf(layout: TableLayout): Call[] {
    const { machine } = this;
    const { model } = machine;
    const { vocabulary } = model;
    if (layout.stratum) machine.derivation.refresh(layout.stratum.index);
    if (layout.stratum || !vocabulary.isDerived(layout))
      return machine.tables[layout.index].cells().map((cell) => cellCall(model, layout, cell));
    const bindings = machine.compiled(`facts ${layout.index}`, () => {
      const terms = layout.columns.map((kind) => ({ kind }));
      return bindingsTemplate(model, terms, vocabulary.fact({ layout, terms }));
    });
    return this.distinct(bindings).map((terms) => ({ name: layout.name, terms }));
  }

  private valuesOf(layout: TableLayout): FluentValue[] {
    const table = this.machine.tables[layout.index];
    return table
      .cells()
      .map((cell) => ({ fluent: cellCall(this.machine.model, layout, cell), value: table.get(cell) }));
  }

  private distinct(bindings: Bindings): string[][] {
    const { names } = this.machine.model.universe;
    const found = new Map<string, string[]>();
    bindings(-1, (...objects) => {
      found.set(
        objects.join(),
        objects.map((object) => names[object]),
      );
    });
    return [...found.values()];
  }

  private compile<Compiled extends Holds | Bindings>(
    condition: Condition,
    key: string,
    make: () => Compiled,
  ): Compiled {
    const known = this.compiled.get(condition) ?? new Map<string, Holds | Bindings>();
    const compiled = known.get(key) ?? make();
    this.compiled.set(condition, known.set(key, compiled));
    return compiled as Compiled;
  }
}
