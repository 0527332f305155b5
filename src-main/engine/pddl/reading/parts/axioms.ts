/** Reads PDDL 1.2's `(:axiom :vars (...) :context CONDITION :implies LITERAL)` as rules for derived predicates. */
import { AXIOM_FIELDS, CONNECTIVES, isOneOf } from '../../keywords';
import { type Call, type Condition, callText, type DerivedRule, isVariable, type TypedName } from '../../model';
import { CanonicalText } from '../../printing/canonical';
import { headOf, type List, openingOf, type SyntaxNode } from '../../syntax/syntax';
import { conjuncts } from '../../walk';
import { isAttitude, passOverAttitude } from './attitudes';
import { readCall } from './calls';
import { readConditionNode } from './conditions';
import { type FieldOwner, listedItems, readFields, soleValue } from './fields';
import type { ReadContext } from './read-context';
import { readVariables, withVariables } from './typed-list';

const AXIOM: FieldOwner = { noun: 'axiom', known: AXIOM_FIELDS, chief: ':vars, :context or :implies' };

/** One literal that an axiom implies. The rule's body says when it gives the fact that `value`. */
interface Implication {
  section: List;
  rule: DerivedRule;
  value: boolean;
}

function literalsIn(node: SyntaxNode): { fact: SyntaxNode; value: boolean }[] {
  if (node.kind === 'list' && headOf(node) === 'and') return node.items.slice(1).flatMap(literalsIn);
  const isNegative = node.kind === 'list' && headOf(node) === 'not' && node.items.length === 2;
  return [{ fact: isNegative ? node.items[1] : node, value: !isNegative }];
}

/** Story planners fire an axiom like an action, so its context asks that the fact does not have that value yet. */
function withoutGuard(context: Condition, head: Call, value: boolean): Condition[] {
  return conjuncts(context).filter((part) => {
    const tested = part.kind === 'not' ? part.condition : part;
    return !(tested.kind === 'atom' && callText(tested.atom) === callText(head) && (part.kind === 'not') === value);
  });
}

/** A constant or a repeated variable in the head becomes a parameter of its own that must equal it. */
function ruleOf(reading: ReadContext, variables: TypedName[], head: Call, context: Condition[]): DerivedRule {
  const others = new Map(variables.map((variable) => [variable.name, variable]));
  const taken = new Set(others.keys());
  const parts = [...context];
  const parameters = head.terms.map((term, index): TypedName => {
    const variable = others.get(term);
    if (variable && others.delete(term)) return variable;
    let name = isVariable(term) ? term : `?${term}`;
    while (taken.has(name)) name += '2';
    taken.add(name);
    parts.push({ kind: 'equals', left: name, right: term });
    return { name, types: reading.predicates.get(head.name)?.parameters[index].types ?? [] };
  });
  const condition: Condition = parts.length === 1 ? parts[0] : { kind: 'and', parts };
  const body: Condition = others.size > 0 ? { kind: 'exists', variables: [...others.values()], condition } : condition;
  return { name: head.name, parameters, body };
}

function readAxiom(reading: ReadContext, section: List): Implication[] {
  reading.need(':domain-axioms', section);
  const fields = readFields(reading, section.items.slice(1), AXIOM);
  if (!fields.has(':implies')) reading.error(openingOf(section), 'syntax', 'this axiom has no :implies');
  return withVariables(reading, readVariables(reading, listedItems(reading, fields.get(':vars'))), (variables) => {
    const [contextNode, implied] = [':context', ':implies'].map((name) => soleValue(reading, fields.get(name)));
    const context = readConditionNode(reading, contextNode ?? { ...section, items: [] });
    return (implied ? literalsIn(implied) : []).flatMap(({ fact, value }) => {
      if (isAttitude(reading, fact)) return passOverAttitude(reading, fact) ?? [];
      if (isOneOf(CONNECTIVES, headOf(fact))) return reading.expected(fact, 'a fact after :implies') ?? [];
      const head = readCall(reading, fact, 'predicate', true);
      if (!head || !context) return [];
      const rule = ruleOf(reading, variables, head, withoutGuard(context, head, value));
      return [{ section, rule: reading.at(section, rule), value }];
    });
  });
}

function bodyText({ parameters, body }: DerivedRule, negated: boolean): string {
  const naming = (variable: string): string => `?${parameters.findIndex(({ name }) => name === variable)}`;
  return new CanonicalText(naming).condition(body, negated);
}

/** A derived fact is false wherever no rule gives it. An axiom may repeat that, but cannot make it false otherwise. */
function judgeDenial(reading: ReadContext, { section, rule }: Implication, rules: DerivedRule[]): void {
  const { name } = rule;
  const giving = rules.filter((other) => other.name === name);
  const denied = conjuncts(rule.body).map((body) => bodyText({ ...rule, body }, true));
  const given = giving.map((other) => bodyText(other, false));
  const isRepeat = giving.length === 1 ? given[0] === bodyText(rule, true) : `${given.sort()}` === `${denied.sort()}`;
  if (isRepeat) {
    const message = `this axiom is passed over, as "${name}" is false anyway wherever no axiom implies it`;
    reading.warn(openingOf(section), 'ignored', message);
  } else {
    const advice = `make "${name}" false in the effects of actions, or add this condition, negated, to the axioms that imply it`;
    reading.error(openingOf(section), 'unsupported', `an axiom can only make a fact true; ${advice}`);
  }
}

/** Returns the rules that the axioms stand for, and marks their predicates as derived. */
export function readAxioms(reading: ReadContext, sections: List[]): DerivedRule[] {
  const implications = sections.flatMap((section) => readAxiom(reading, section));
  const rules = implications.filter(({ value }) => value).map(({ rule }) => rule);
  for (const { name } of rules) reading.derived.add(name);
  for (const implication of implications) if (!implication.value) judgeDenial(reading, implication, rules);
  return rules;
}
