import { CONNECTIVES, DOMAIN_SECTIONS } from '../keywords';
import type { DerivedRule, Domain, Signature } from '../model';
import { impliedRequirements } from '../requirements';
import type { Read } from '../syntax/read-result';
import { readAction } from './parts/actions';
import { readAxioms } from './parts/axioms';
import { declareObjects, declareSignatures, declareTypes } from './parts/declarations';
import { Definition, readRequirements } from './parts/definition';
import { type ReadContext, readWith } from './parts/read-context';
import { type RuleHead, readRule, readRuleHead, stratifiedRules } from './parts/rules';
import { typedName } from './parts/typed-list';

/** A rule's head says all that a declaration would, so a missing declaration is not an error. */
function signatureOfHead(reading: ReadContext, { word, variables, section }: RuleHead): Signature | undefined {
  const name = word.text;
  const declared = reading.predicates.get(name);
  if (declared) return declared;
  if (reading.functions.has(name)) return reading.unsupported(word, 'derived functions outside a projection');
  if (CONNECTIVES.includes(name)) return reading.expected(word, 'a predicate');
  const parameters = variables.map((variable) => typedName(reading, variable));
  const message = `the derived predicate "${name}" is not declared in :predicates`;
  const fault = { severity: 'warning', code: 'undeclared-predicate', message, data: { parameters } } as const;
  reading.unknown(word, fault, reading.predicates.keys());
  const signature = reading.at(section.items[1], { name, parameters });
  reading.predicates.set(name, signature);
  return signature;
}

function readRules(reading: ReadContext, definition: Definition): DerivedRule[] {
  const heads = definition.sections(':derived').flatMap((section) => {
    reading.need(':derived-predicates', section);
    const head = readRuleHead(reading, section);
    const signature = head && signatureOfHead(reading, head);
    if (!head || !signature) return [];
    reading.derived.add(signature.name);
    return [{ head, signature }];
  });
  return stratifiedRules(reading, [
    ...heads.flatMap(({ head, signature }) => readRule(reading, head, signature) ?? []),
    ...readAxioms(reading, definition.sections(':axiom')),
  ]);
}

function buildDomain(reading: ReadContext): Domain {
  const definition = new Definition(reading, 'domain', DOMAIN_SECTIONS);
  const requirements = readRequirements(reading, definition);
  reading.requirements = impliedRequirements(requirements);
  for (const section of definition.sections(':types')) if (section.items.length > 1) reading.need(':typing', section);
  const types = declareTypes(reading, definition.contents(':types'));
  const constants = declareObjects(reading, definition.contents(':constants'));
  for (const nodes of definition.contents(':predicates')) declareSignatures(reading, nodes, 'predicate');
  for (const nodes of definition.contents(':functions')) declareSignatures(reading, nodes, 'function');
  const rules = readRules(reading, definition);
  const actionNames = new Set<string>();
  const actions = definition.sections(':action').flatMap((section) => readAction(reading, section, actionNames) ?? []);
  return reading.at(definition.span, {
    name: definition.name,
    requirements,
    types,
    constants,
    predicates: [...reading.predicates.values()],
    functions: [...reading.functions.values()],
    rules,
    actions,
  });
}

export function readDomain(text: string, file: string): Read<Domain> {
  return readWith(text, file, buildDomain);
}
