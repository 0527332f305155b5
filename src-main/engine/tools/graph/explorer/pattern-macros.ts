import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { type ComposedMacro, macroOf, macroText } from '../../macros/macro';
import type { Pattern, PatternGroup } from '../patterns/patterns';
import type { Collapsible } from './collapse';
import type { PatternRow } from './views';

const LONGEST_MACRO = 8;
const MOST_MACROS = 2;

/** A graph's patterns with their macros. */
export class PatternMacros {
  readonly rows: PatternRow[];
  private readonly macroNames = new Map<string, string | undefined>();

  constructor(
    private readonly level: GroundLevel,
    readonly groups: PatternGroup[],
  ) {
    this.rows = groups.map(({ shape, actions, count, instances }) => {
      const row = { shape, actions, count, kept: instances.length };
      const paths = shape === 'clique' ? [] : instances[0].paths.slice(0, MOST_MACROS);
      const macros = paths.flatMap((path) => this.macroOf(path) ?? []);
      if (macros.length === 0) return row;
      return { ...row, macro: { name: macros[0].action.name, text: [...new Set(macros.map(macroText))].join('\n\n') } };
    });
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
