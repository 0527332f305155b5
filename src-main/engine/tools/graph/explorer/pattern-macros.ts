import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { type ComposedMacro, macroOf, macroText } from '../../macros/macro';
import { groupName, type Pattern, type PatternGroup } from '../patterns/patterns';
import type { StateGraph } from '../state-graph';
import type { Collapsible } from './collapse';
import type { GroupView, NodeView, PatternRow } from './views';

const LONGEST_MACRO = 8;
const MOST_MACROS = 2;
const MOST_DRAWN = 200;
/** A step that is taken more than this many times as often as a macro's rarest is needed outside the macro. */
const COMMONEST_REPLACED = 2;

/** A graph's patterns with their macros. */
export class PatternMacros {
  private readonly macroNames = new Map<string, string | undefined>();

  constructor(
    private readonly level: GroundLevel,
    private readonly graph: StateGraph,
    readonly groups: PatternGroup[],
  ) {}

  rows(): PatternRow[] {
    const uses = new Map<string, number>();
    for (let edge = 0; edge < this.graph.edges; edge++) {
      const { name } = this.level.task.actions[this.graph.action(edge)];
      uses.set(name, (uses.get(name) ?? 0) + 1);
    }
    const replacedBy = ({ steps }: ComposedMacro): string[] => {
      const rarest = Math.min(...steps.map(({ name }) => uses.get(name) ?? 0));
      const names = new Set(steps.map(({ name }) => name));
      return [...names].filter((name) => (uses.get(name) ?? 0) <= COMMONEST_REPLACED * rarest);
    };
    return this.groups.map(({ shape, actions, count, instances }, group) => ({
      shape,
      actions,
      count,
      kept: instances.length,
      macros: this.macrosOf(group).map((macro) => ({
        name: macro.action.name,
        steps: macro.steps.map(({ name }) => name),
        replaces: replacedBy(macro),
        text: macroText(macro),
      })),
    }));
  }

  /** The macros of the group's first instance, no two of which have the same name. */
  macrosOf(group: number): ComposedMacro[] {
    const { shape, instances } = this.groups[group];
    const paths = shape === 'clique' ? [] : instances[0].paths.slice(0, MOST_MACROS);
    const macros = paths.flatMap((path) => this.macroOf(path) ?? []);
    return macros.filter(({ action }, index) => macros.findIndex((each) => each.action.name === action.name) === index);
  }

  /** Lists the instances of one group among the nodes, or else instances of every group that share no state. */
  drawnGroups(nodes: readonly NodeView[], only: number | undefined): GroupView[] {
    const free = new Set(nodes.flatMap(({ state }) => state ?? []));
    const drawn: GroupView[] = [];
    for (const [row, group] of this.groups.entries()) {
      if (only !== undefined && row !== only) continue;
      for (const { states } of group.instances) {
        if (drawn.length === MOST_DRAWN || !states.every((state) => free.has(state))) continue;
        drawn.push({ row, shape: group.shape, name: groupName(group), nodes: states.map(String) });
        if (only === undefined) for (const state of states) free.delete(state);
      }
    }
    return drawn;
  }

  /** The instances of a group that lie wholly among the states. */
  among(group: number, states: ReadonlySet<number>): Pattern[] {
    return this.groups[group].instances.filter((pattern) => pattern.states.every((state) => states.has(state)));
  }

  collapsible(group: number, states: ReadonlySet<number>): Collapsible[] {
    const { shape, actions } = this.groups[group];
    return this.among(group, states).map((pattern) => {
      const name = shape === 'clique' ? undefined : this.macroName(pattern.paths[0]);
      const lines = [name ?? actions.join(' + '), `${shape} of ${new Set(pattern.states).size} states`];
      return { shape, pattern, lines };
    });
  }

  private macroName(path: number[]): string | undefined {
    const key = path.map((action) => this.level.task.actions[action].name).join(' ');
    if (!this.macroNames.has(key)) this.macroNames.set(key, this.macroOf(path)?.action.name);
    return this.macroNames.get(key);
  }

  private macroOf(path: number[]): ComposedMacro | undefined {
    const calls = path.map((action) => this.level.task.actions[action]);
    return calls.length <= LONGEST_MACRO ? macroOf(this.level.level.domain, this.level.objects, calls) : undefined;
  }
}
