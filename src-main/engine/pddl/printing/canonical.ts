import { type Call, type Condition, type Expression, isVariable, type TypedName } from '../model';
import type { GuardedEffect } from '../walk';
import { typesText } from './print';

/** Gives each variable in scope the name by which it is compared. */
export type Naming = (variable: string) => string;

const MIRRORED = { '>': '<', '>=': '<=' } as const;

export function typeKey(types: readonly string[]): string {
  return typesText(types.toSorted());
}

/** Writes conditions and effects so that those which differ only in order, layout or bound names read alike. */
export class CanonicalText {
  constructor(
    private readonly naming: Naming,
    private readonly depth = 0,
  ) {}

  condition(condition: Condition, negated = false): string {
    const sign = (text: string): string => (negated ? `(not ${text})` : text);
    switch (condition.kind) {
      case 'atom':
        return sign(this.call(condition.atom));
      case 'equals':
        return sign(`(= ${[this.term(condition.left), this.term(condition.right)].sort().join(' ')})`);
      case 'compare': {
        const { comparator } = condition;
        const sides = [this.expression(condition.left), this.expression(condition.right)];
        if (comparator === '>' || comparator === '>=') return sign(`(${MIRRORED[comparator]} ${sides.reverse()})`);
        return sign(`(${comparator} ${comparator === '=' ? sides.sort() : sides})`);
      }
      case 'not':
        return this.condition(condition.condition, !negated);
      case 'imply': {
        const parts: Condition[] = [{ kind: 'not', condition: condition.premise }, condition.conclusion];
        return this.condition({ kind: 'or', parts }, negated);
      }
      case 'and':
      case 'or': {
        const opened = (part: Condition): Condition[] =>
          part.kind === condition.kind ? part.parts.flatMap(opened) : [part];
        const parts = [...new Set(opened(condition).map((part) => this.condition(part, negated)))].sort();
        return parts.length === 1 ? parts[0] : `(${(condition.kind === 'and') === negated ? 'or' : 'and'} ${parts})`;
      }
      default: {
        const word = (condition.kind === 'forall') === negated ? 'exists' : 'forall';
        return `(${word} ${this.binding(condition.variables, (inner) => inner.condition(condition.condition, negated))})`;
      }
    }
  }

  effect({ variables, conditions, effect }: GuardedEffect): string {
    return this.binding(variables, (inner) => {
      const change =
        effect.kind === 'numeric'
          ? `${effect.assignment} ${inner.call(effect.fluent)} ${inner.expression(effect.value)}`
          : `${effect.kind} ${inner.call(effect.atom)}`;
      return `${inner.condition({ kind: 'and', parts: conditions })} ${change}`;
    });
  }

  private binding(variables: TypedName[], write: (inner: CanonicalText) => string): string {
    const ordered = variables.toSorted((a, b) => typeKey(a.types).localeCompare(typeKey(b.types)));
    const naming: Naming = (variable) => {
      const index = ordered.findLastIndex(({ name }) => name === variable);
      return index < 0 ? this.naming(variable) : `#${this.depth + index}`;
    };
    const body = write(new CanonicalText(naming, this.depth + ordered.length));
    return `(${ordered.map(({ types }) => typeKey(types))}) ${body}`;
  }

  private expression(expression: Expression): string {
    if (expression.kind === 'number') return String(expression.value);
    if (expression.kind === 'fluent') return this.call(expression.fluent);
    const { operator } = expression;
    const operands = expression.operands.map((operand) => this.expression(operand));
    return `(${operator} ${operator === '+' || operator === '*' ? operands.sort() : operands})`;
  }

  private call({ name, terms }: Call): string {
    return `(${name} ${terms.map((term) => this.term(term))})`;
  }

  private term(term: string): string {
    return isVariable(term) ? this.naming(term) : term;
  }
}
