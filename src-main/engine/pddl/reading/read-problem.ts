import { hasErrors } from '../diagnostic';
import { PROBLEM_SECTIONS } from '../keywords';
import { type Condition, type Domain, type Metric, type Problem, TOTAL_COST } from '../model';
import { impliedRequirements } from '../requirements';
import type { Read } from '../syntax/read-result';
import { openingOf, wordText } from '../syntax/syntax';
import { writesOf } from '../walk';
import { hasArguments } from './parts/calls';
import { readConditionNode } from './parts/conditions';
import { declareObjects } from './parts/declarations';
import { Definition, readRequirements } from './parts/definition';
import { readExpression } from './parts/expressions';
import { InitialState } from './parts/initial-state';
import { type ReadContext, readWith } from './parts/read-context';
import { readName } from './parts/typed-list';
import { warnOfValueless } from './parts/valueless';

function readDomainName(reading: ReadContext, definition: Definition, domain: Domain): string | undefined {
  const section = definition.sections(':domain').at(0);
  if (!section) {
    return (
      definition.header &&
      reading.warn(definition.header, 'missing-section', `the problem lacks (:domain ${domain.name})`)
    );
  }
  if (section.items.length !== 2) return reading.expected(section, '(:domain NAME)');
  const word = readName(reading, section.items[1], 'a domain');
  if (word && word.text !== domain.name) {
    const message = `the problem is for the domain "${word.text}", but is read with "${domain.name}"`;
    reading.warn(word, 'domain-mismatch', message, { name: word.text, suggestion: domain.name });
  }
  return word?.text;
}

function readGoal(reading: ReadContext, definition: Definition): Condition | undefined {
  const section = definition.sections(':goal').at(0);
  if (!section || section.items.length === 1) {
    const place = section ?? definition.header;
    return place && reading.warn(place, 'missing-section', 'the problem has no goal, so every state meets it');
  }
  return hasArguments(reading, section, 1, '(:goal CONDITION)')
    ? readConditionNode(reading, section.items[1])
    : undefined;
}

function readMetric(reading: ReadContext, definition: Definition): Metric | undefined {
  const section = definition.sections(':metric').at(0);
  if (!section) return undefined;
  if (section.items.length !== 3) return reading.expected(section, '(:metric minimize EXPRESSION)');
  const [, directionNode, measure] = section.items;
  const direction = wordText(directionNode)?.replace(/ise$/, 'ize');
  if (direction !== 'minimize' && direction !== 'maximize')
    return reading.expected(directionNode, '"minimize" or "maximize"');
  const expression = readExpression(reading, measure, true);
  return expression && reading.at(section, { direction, expression });
}

function warnOfUnusedCosts(reading: ReadContext, { header }: Definition, domain: Domain): void {
  if (!header || !domain.functions.some(({ name }) => name === TOTAL_COST)) return;
  if (domain.actions.some((action) => writesOf(action.effect).numbers.some(({ name }) => name === TOTAL_COST))) {
    reading.warn(header, 'missing-metric', `without (:metric minimize (${TOTAL_COST})), every action costs 1`);
  }
}

function buildProblem(reading: ReadContext, domain: Domain): Problem {
  const definition = new Definition(reading, 'problem', PROBLEM_SECTIONS);
  reading.adopt(domain);
  reading.requirements = impliedRequirements([...domain.requirements, ...readRequirements(reading, definition)]);
  // A missing `:typing` has already been reported for the domain.
  reading.requirements.add(':typing');
  const domainName = readDomainName(reading, definition, domain) ?? domain.name;
  const objects = declareObjects(reading, definition.contents(':objects'));
  const { facts, values, intentions } = new InitialState(reading, definition.contents(':init'));
  const goal = readGoal(reading, definition) ?? reading.at<Condition>(definition.span, { kind: 'and', parts: [] });
  const metric = readMetric(reading, definition);
  if (definition.sections(':metric').length === 0) warnOfUnusedCosts(reading, definition, domain);
  const problem: Problem = reading.at(definition.span, {
    name: definition.name,
    domainName,
    objects,
    facts,
    values,
    goal,
    ...(metric && { metric }),
    ...(intentions.length > 0 && { intentions }),
  });
  const init = definition.sections(':init').at(0) ?? definition.header;
  if (init && !hasErrors(reading.diagnostics)) warnOfValueless(reading, openingOf(init), domain, problem);
  return problem;
}

export function readProblem(text: string, file: string, domain: Domain): Read<Problem> {
  return readWith(text, file, (reading) => buildProblem(reading, domain));
}
