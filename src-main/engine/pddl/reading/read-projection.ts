import { PROJECTION_SECTIONS } from '../keywords';
import type { Call, DerivedRule, Domain, Projection, Signature, SumRule, TypeDeclaration, TypedName } from '../model';
import type { Span } from '../syntax/line-index';
import type { Read } from '../syntax/read-result';
import { headOf } from '../syntax/syntax';
import { fluentsOf, readsOf } from '../walk';
import { hasArguments } from './parts/calls';
import { readConditionNode } from './parts/conditions';
import { declareObjects, declareSignatures } from './parts/declarations';
import { Definition } from './parts/definition';
import { readExpression } from './parts/expressions';
import { InitialState } from './parts/initial-state';
import { type ReadContext, readWith } from './parts/read-context';
import { type RuleHead, readRule, readRuleHead, stratifiedRules, withHead } from './parts/rules';
import { readVariables, withVariables } from './parts/typed-list';

/** The types of both domains, each with the parents that either gives it. */
export function mergedTypes(finer: Domain, coarser: Domain): TypeDeclaration[] {
  const parents = new Map<string, string[]>();
  for (const type of [...finer.types, ...coarser.types]) {
    parents.set(type.name, [...new Set([...(parents.get(type.name) ?? []), ...type.parents])]);
  }
  return Array.from(parents, ([name, list]) => ({ name, parents: list }));
}

function namesOf(signatures: readonly { name: string }[]): Set<string> {
  return new Set(signatures.map(({ name }) => name));
}

class ProjectionReader {
  private readonly finerNames: Set<string>;

  constructor(
    private readonly reading: ReadContext,
    private readonly finer: Domain,
    private readonly coarser: Domain,
  ) {
    this.finerNames = namesOf([...finer.predicates, ...finer.functions]);
  }

  read(finerObjects: readonly TypedName[]): Projection {
    const { reading, finer, coarser } = this;
    const definition = new Definition(reading, 'projection', PROJECTION_SECTIONS);
    reading.adopt(coarser);
    reading.adopt(finer);
    reading.setTypes({ types: mergedTypes(finer, coarser) });
    for (const object of finerObjects) reading.objects.set(object.name, object);
    const objects = declareObjects(reading, definition.contents(':objects'));
    const known = reading.predicates.size;
    for (const nodes of definition.contents(':predicates')) declareSignatures(reading, nodes, 'predicate');
    const predicates = [...reading.predicates.values()].slice(known);

    const heads = definition.sections(':derived').flatMap((section) => readRuleHead(reading, section) ?? []);
    const rules = stratifiedRules(
      reading,
      heads.flatMap((head) => (isSum(head) ? [] : (this.readRule(head) ?? []))),
    );
    const sums = this.distinctSums(heads.flatMap((head) => (isSum(head) ? (this.readSum(head) ?? []) : [])));
    for (const rule of rules) reading.derived.add(rule.name);
    const init = new InitialState(reading, definition.contents(':init'));
    const summed = namesOf(sums);
    const facts = init.facts.filter((fact) => this.isSettable(fact.name, this.spanOf(fact)));
    const values = init.values.filter(({ fluent }) => this.isSettable(fluent.name, this.spanOf(fluent), summed));
    const projection = { name: definition.name, objects, predicates, facts, values, rules, sums };
    this.checkBodies(projection, heads);
    return reading.at(definition.span, projection);
  }

  private spanOf(node: object): Span {
    return this.reading.spanOf(node) ?? { start: 0, end: 0 };
  }

  private isSettable(name: string, span: Span, summed?: Set<string>): boolean {
    if (this.finerNames.has(name)) {
      this.reading.error(span, 'finer-name', `the finer level declares "${name}", so a projection cannot set it`, {
        name,
      });
    } else if (summed?.has(name)) {
      this.reading.error(span, 'derived-written', `"${name}" is a sum, so :init cannot set it`, { name });
    } else return true;
    return false;
  }

  private signatureOf({ word }: RuleHead, kind: 'predicate' | 'function'): Signature | undefined {
    const { reading } = this;
    const [own, other] =
      kind === 'predicate' ? [reading.predicates, reading.functions] : [reading.functions, reading.predicates];
    if (!this.isSettable(word.text, word)) return undefined;
    if (this.coarser.rules.some((rule) => rule.name === word.text)) {
      return reading.error(word, 'derived-written', `the coarser level derives "${word.text}" itself`);
    }
    const signature = own.get(word.text);
    if (signature) return signature;
    if (other.has(word.text)) {
      const body =
        kind === 'predicate'
          ? 'a function, so its rule is (sum (VARIABLES) CONDITION NUMBER)'
          : 'a predicate, so its rule is a condition';
      return reading.error(word, 'wrong-kind', `"${word.text}" is ${body}`);
    }
    const message = `neither the coarser level nor this file declares the ${kind} "${word.text}"`;
    return reading.unknown(word, { code: `undeclared-${kind}`, message }, own.keys());
  }

  private readRule(head: RuleHead): DerivedRule | undefined {
    const signature = this.signatureOf(head, 'predicate');
    return signature && readRule(this.reading, head, signature);
  }

  private readSum(head: RuleHead): SumRule | undefined {
    const { reading } = this;
    const { body } = head;
    const signature = this.signatureOf(head, 'function');
    reading.note(head.word, 'function', 'use', { writes: true });
    if (!signature || body.kind === 'word' || !hasArguments(reading, body, 3, '(sum (VARIABLES) CONDITION NUMBER)'))
      return undefined;
    const [, bound, conditionNode, termNode] = body.items;
    if (bound.kind === 'word') return reading.expected(bound, 'variables in parentheses');
    return withHead(reading, head, signature, (parameters) =>
      withVariables(reading, readVariables(reading, bound.items), (variables) => {
        const condition = readConditionNode(reading, conditionNode);
        const term = readExpression(reading, termNode);
        return (
          condition &&
          term &&
          reading.at(head.section, { name: signature.name, parameters, variables, condition, term })
        );
      }),
    );
  }

  private distinctSums(sums: SumRule[]): SumRule[] {
    return sums.filter((sum) => {
      if (sums.find(({ name }) => name === sum.name) === sum) return true;
      return this.reading.error(this.spanOf(sum), 'duplicate-function', `there is already a sum for "${sum.name}"`);
    });
  }

  /** Rules are evaluated first, then the sums in their order. A body may read only what has a value by then. */
  private checkBodies({ predicates, facts, values, rules, sums }: Projection, heads: RuleHead[]): void {
    const given = namesOf([...predicates, ...facts, ...values.map(({ fluent }) => fluent)]);
    for (const head of heads) if (!isSum(head)) given.add(head.word.text);
    const summed = new Set(heads.filter(isSum).map(({ word }) => word.text));
    const check = (call: Call): void => {
      const { name } = call;
      if (given.has(name) || this.finerNames.has(name)) return;
      const message = summed.has(name)
        ? `"${name}" is a sum, which only a later sum can read`
        : `only the coarser level has "${name}", and this file gives it no rule or fact`;
      this.reading.error(this.spanOf(call), 'not-projected', message, { name });
    };
    for (const rule of rules) Object.values(readsOf(rule.body)).flat().forEach(check);
    for (const sum of sums) {
      [...Object.values(readsOf(sum.condition)).flat(), ...fluentsOf(sum.term)].forEach(check);
      given.add(sum.name);
    }
  }
}

function isSum({ body }: RuleHead): boolean {
  return body.kind === 'list' && headOf(body) === 'sum' && body.items.some((item) => item.kind === 'list');
}

/** Reads how the level of `coarser` follows from that of `finer`. */
export function readProjection(
  text: string,
  file: string,
  finer: Domain,
  coarser: Domain,
  finerObjects: readonly TypedName[],
): Read<Projection> {
  return readWith(text, file, (reading) => new ProjectionReader(reading, finer, coarser).read(finerObjects));
}
