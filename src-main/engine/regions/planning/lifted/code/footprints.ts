/** Compiles what an action may read and write, as far as another agent's action could clash with it. */

import { mayMeet } from '../model/access';
import {
  type Amount,
  atomsIn,
  conjunctsOf,
  type EffectPart,
  exists,
  isStatic,
  junction,
  type LiftedAtom,
  type LiftedFormula,
  negated,
  numbersIn,
} from '../model/formula';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import { ADD, ASSIGN, AT_LEAST, AT_MOST, clash, DELETE, type Ledger, READ, SHIFT, WHOLE_TABLE } from '../state/ledger';
import { bindObjects } from './actions';
import { CodeWriter, type Template } from './code-writer';

export type ListFootprint = (self: number, objects: readonly number[], ledger: Ledger) => void;

/** Decimals that differ by less than this are equal. */
const SLACK = 1e-10;

interface Access extends LiftedAtom {
  schema: LiftedSchema;
  kind: number;
}

/** A conjunct that keeps one number above or below an amount. */
interface NumberTest extends LiftedAtom {
  kind: number;
  bound: Amount;
  isStrict: boolean;
}

function numberTest(formula: LiftedFormula): NumberTest | undefined {
  if (formula.kind !== 'compare' || !formula.value || formula.comparator === '=' || formula.isTrueIfUndefined)
    return undefined;
  const isLeft = formula.left.kind === 'number' && formula.left.layout.isFluent;
  const [number, bound] = isLeft ? [formula.left, formula.right] : [formula.right, formula.left];
  if (number.kind !== 'number') return undefined;
  const kind = formula.comparator.startsWith('>') === isLeft ? AT_LEAST : AT_MOST;
  return { layout: number.layout, terms: number.terms, kind, bound, isStrict: formula.comparator.length === 1 };
}

function writeKind({ operation }: EffectPart): number {
  if (operation === 'add' || operation === 'delete') return operation === 'add' ? ADD : DELETE;
  return operation === 'increase' || operation === 'decrease' ? SHIFT : ASSIGN;
}

function accessesOf(schema: LiftedSchema): Access[] {
  const as = (kind: number) => (atom: LiftedAtom) => ({ layout: atom.layout, terms: atom.terms, schema, kind });
  return [
    ...conjunctsOf(schema.precondition).flatMap((part) => {
      const test = numberTest(part);
      return test ? [as(test.kind)(test), ...numbersIn(test.bound).map(as(READ))] : atomsIn(part).map(as(READ));
    }),
    ...schema.effects.flatMap((part) => [
      as(writeKind(part))(part),
      ...[...atomsIn(part.condition), ...(part.amount ? numbersIn(part.amount) : [])].map(as(READ)),
    ]),
  ];
}

/** Compiles the footprint of each schema. A schema that cannot clash with another agent's action has none. */
export function footprintTemplates(model: LiftedModel): (Template<ListFootprint> | undefined)[] {
  const accesses = model.schemas.flatMap(accessesOf);
  return model.schemas.map((schema) => new FootprintWriter(model, schema, accesses).template());
}

class FootprintWriter {
  private readonly source: CodeWriter;

  constructor(
    model: LiftedModel,
    private readonly schema: LiftedSchema,
    private readonly accesses: readonly Access[],
  ) {
    this.source = new CodeWriter(model, schema.actor);
    this.source.notesReads = false;
  }

  template(): Template<ListFootprint> | undefined {
    const { schema, source } = this;
    const body = [
      ...conjunctsOf(schema.precondition).map((part) => this.conjunct(part)),
      ...schema.effects.map((part) => this.effect(part)),
    ].join('');
    return body ? source.build('self, objects, ledger', bindObjects(source, schema) + body) : undefined;
  }

  private conjunct(formula: LiftedFormula): string {
    const test = numberTest(formula);
    if (!test) return this.reads(formula);
    const slack = (test.kind === AT_LEAST) === test.isStrict ? SLACK : -SLACK;
    return this.touch(test, test.kind, `${this.source.amount(test.bound)} + ${slack}`) + this.numberReads(test.bound);
  }

  private effect(part: EffectPart): string {
    const { source } = this;
    const kind = writeKind(part);
    const shift =
      part.amount && kind === SHIFT ? `${part.operation === 'decrease' ? '-' : ''}${source.amount(part.amount)}` : '0';
    const feedsDerived = this.accesses.some(({ layout }) => layout.stratum?.sources.includes(part.layout));
    const conditions = conjunctsOf(part.condition);
    const inner = [
      this.touch(part, kind, shift),
      feedsDerived ? `if (ledger.touch(${part.layout.index}, ${WHOLE_TABLE}, ${ADD}, 0)) return;\n` : '',
      ...conditions.map((each) => this.reads(each)),
      part.amount ? this.numberReads(part.amount) : '',
    ].join('');
    const counts = [...conditions.filter(isStatic), ...(kind === DELETE ? this.notAddedAgain(part) : [])];
    return inner && `${source.join(part.variables, counts, inner)}\n`;
  }

  /** An add beats a delete, so a fact that the action is sure to add does not count as deleted. */
  private notAddedAgain(deleted: LiftedAtom): LiftedFormula[] {
    return this.schema.effects.flatMap((part) => {
      if (part.operation !== 'add' || !isStatic(part.condition) || !mayMeet(part, deleted)) return [];
      const added = part.terms.map(
        (left, at): LiftedFormula => ({ kind: 'same', left, right: deleted.terms[at], value: true }),
      );
      return negated(exists(part.variables, junction('and', [part.condition, ...added])));
    });
  }

  /** Writes the code that lists a formula's reads. Parts that static facts already decide are not read. */
  private reads(formula: LiftedFormula): string {
    const { source } = this;
    if ('parts' in formula) {
      const inner = formula.parts.map((part) => this.reads(part)).join('');
      const decided = source.test({ kind: formula.kind, parts: formula.parts.filter(isStatic) });
      return inner && `if (${formula.kind === 'and' ? '' : '!'}${decided}) {\n${inner}}\n`;
    }
    if (formula.kind !== 'exists')
      return atomsIn(formula)
        .map((atom) => this.read(atom))
        .join('');
    const parts = conjunctsOf(formula.body);
    const inner = parts.map((part) => this.reads(part)).join('');
    return inner && `${source.join(formula.variables, parts.filter(isStatic), inner)}\n`;
  }

  private numberReads(amount: Amount): string {
    return numbersIn(amount)
      .map((atom) => this.read(atom))
      .join('');
  }

  private read(atom: LiftedAtom): string {
    const sources = atom.layout.stratum?.sources.filter(({ isFluent }) => isFluent);
    return (
      sources?.map(({ index }) => `if (ledger.touch(${index}, ${WHOLE_TABLE}, ${READ}, 0)) return;\n`).join('') ??
      this.touch(atom, READ, '0')
    );
  }

  private touch(atom: LiftedAtom, kind: number, amount: string): string {
    const { source } = this;
    if (!this.isContested(atom, kind)) return '';
    return `if (${source.fits(atom)} && ledger.touch(${atom.layout.index}, ${source.cell(atom)}, ${kind}, ${amount})) return;\n`;
  }

  /**
   * Tells whether another agent's action can clash on the atom. Actions that each name their own agent in the same
   * column touch different cells.
   */
  private isContested(atom: LiftedAtom, kind: number): boolean {
    return this.accesses.some(
      (other) =>
        clash(kind, other.kind) &&
        mayMeet(atom, other) &&
        !atom.terms.some((term, column) => term === this.schema.actor && other.terms[column] === other.schema.actor),
    );
  }
}
