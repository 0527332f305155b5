import {
  type Action,
  type Condition,
  callText,
  type DerivedRule,
  type Domain,
  type Effect,
  type Expression,
  type FluentValue,
  type Problem,
  type Projection,
  ROOT_TYPE,
  type Signature,
  type SumRule,
  type TypedName,
} from '../model';
import { parse } from '../syntax/parse';
import { formatTree } from './layout';

function list(...items: (string | string[])[]): string {
  return `(${items.flat().filter(Boolean).join(' ')})`;
}

export function typesText(types: readonly string[]): string {
  return types.length === 1 ? types[0] : `(either ${types.join(' ')})`;
}

/** Prints a typed list, such as `?a ?b - town ?c - cart`. Names of type `object` at the end get no type. */
export function printTypedNames(names: readonly TypedName[]): string {
  const types = names.map((entry) => typesText(entry.types));
  const isBare = (index: number): boolean =>
    types[index] === types[index + 1] || (index === names.length - 1 && types[index] === ROOT_TYPE);
  return names.map(({ name }, index) => (isBare(index) ? name : `${name} - ${types[index]}`)).join(' ');
}

export function printSignature({ name, parameters }: Signature): string {
  return list(name, printTypedNames(parameters));
}

/** Prints a number without an exponent, because other planners cannot read one. */
function printNumber(value: number): string {
  const [mantissa, exponent] = String(Math.abs(value)).split('e');
  if (exponent === undefined) return String(value);
  const digits = mantissa.replace('.', '');
  const power = Number(exponent);
  return (value < 0 ? '-' : '') + (power < 0 ? `0.${'0'.repeat(-power - 1)}${digits}` : digits.padEnd(power + 1, '0'));
}

/** Prints an expression on one line. Conditions and effects are printed in the same way. */
export function printExpression(expression: Expression): string {
  if (expression.kind === 'number') return printNumber(expression.value);
  if (expression.kind === 'fluent') return callText(expression.fluent);
  return list(expression.operator, expression.operands.map(printExpression));
}

export function printCondition(condition: Condition): string {
  switch (condition.kind) {
    case 'atom':
      return callText(condition.atom);
    case 'equals':
      return list('=', condition.left, condition.right);
    case 'compare':
      return list(condition.comparator, printExpression(condition.left), printExpression(condition.right));
    case 'not':
      return list('not', printCondition(condition.condition));
    case 'and':
    case 'or':
      return list(condition.kind, condition.parts.map(printCondition));
    case 'imply':
      return list('imply', printCondition(condition.premise), printCondition(condition.conclusion));
    case 'exists':
    case 'forall':
      return list(condition.kind, list(printTypedNames(condition.variables)), printCondition(condition.condition));
  }
}

export function printEffect(effect: Effect): string {
  switch (effect.kind) {
    case 'add':
      return callText(effect.atom);
    case 'delete':
      return list('not', callText(effect.atom));
    case 'numeric':
      return list(effect.assignment, callText(effect.fluent), printExpression(effect.value));
    case 'and':
      return list('and', effect.parts.map(printEffect));
    case 'when':
      return list('when', printCondition(effect.condition), printEffect(effect.effect));
    case 'forall':
      return list('forall', list(printTypedNames(effect.variables)), printEffect(effect.effect));
  }
}

function printAction({ name, parameters, agents, precondition, effect }: Action, isMultiAgent: boolean): string {
  const agentLeads = isMultiAgent && agents.length === 1 && agents[0] === parameters[0]?.name;
  return list(
    `:action ${name}`,
    agentLeads ? `:agent ${printTypedNames(parameters.slice(0, 1))}` : '',
    `:parameters ${list(printTypedNames(parameters.slice(agentLeads ? 1 : 0)))}`,
    !agentLeads && agents.length > 0 ? `:agents ${list(agents)}` : '',
    `:precondition ${printCondition(precondition)}`,
    `:effect ${printEffect(effect)}`,
  );
}

function printDeclarations(signatures: readonly Signature[], suffix: string): string[] {
  return signatures.map((signature) => {
    const text = printSignature(signature) + suffix;
    return signature.privateTo ? list(':private', printTypedNames([signature.privateTo]), text) : text;
  });
}

function printRule(rule: DerivedRule): string {
  return list(':derived', printSignature(rule), printCondition(rule.body));
}

function printSum(sum: SumRule): string {
  const body = list(
    'sum',
    list(printTypedNames(sum.variables)),
    printCondition(sum.condition),
    printExpression(sum.term),
  );
  return list(':derived', printSignature(sum), body);
}

function printInit({ facts, values }: Pick<Problem, 'facts' | 'values'>): string[] {
  const printValue = ({ fluent, value }: FluentValue): string => list('=', callText(fluent), printNumber(value));
  return [...facts.map(callText), ...values.map(printValue)];
}

/** Prints a section, or nothing if it is empty. */
function section(keyword: string, contents: string | string[]): string {
  return contents.length > 0 ? list(keyword, contents) : '';
}

function printDefinition(kind: string, name: string, sections: (string | string[])[]): string {
  return formatTree(parse(list('define', list(kind, name), ...sections), ''));
}

export function printDomain(domain: Domain): string {
  const isMultiAgent = domain.requirements.some((requirement) => /^:multi-agent$|-privacy$/.test(requirement));
  // A type under several parents is named once for each, which more planners read than `either`.
  const types = domain.types.flatMap(({ name, parents }) =>
    (parents.length > 0 ? parents : [ROOT_TYPE]).map((parent) => ({ name, types: [parent] })),
  );
  return printDefinition('domain', domain.name, [
    section(':requirements', domain.requirements),
    section(':types', printTypedNames(types)),
    section(':constants', printTypedNames(domain.constants)),
    section(':predicates', printDeclarations(domain.predicates, '')),
    section(':functions', printDeclarations(domain.functions, ' - number')),
    domain.rules.map(printRule),
    domain.actions.map((action) => printAction(action, isMultiAgent)),
  ]);
}

export function printProblem(problem: Problem): string {
  const { metric, intentions = [] } = problem;
  const intended = intentions.map(({ agent, goal }) => list('intends', agent, printCondition(goal)));
  return printDefinition('problem', problem.name, [
    list(':domain', problem.domainName),
    section(':objects', printTypedNames(problem.objects)),
    list(':init', printInit(problem), intended),
    list(':goal', printCondition(problem.goal)),
    metric ? list(':metric', metric.direction, printExpression(metric.expression)) : '',
  ]);
}

export function printProjection(projection: Projection): string {
  return printDefinition('projection', projection.name, [
    section(':objects', printTypedNames(projection.objects)),
    section(':predicates', printDeclarations(projection.predicates, '')),
    section(':init', printInit(projection)),
    projection.rules.map(printRule),
    projection.sums.map(printSum),
  ]);
}
