/**
 * Compiles the functions that test and run an action. `self` is the agent, and `objects` has an entry for each
 * parameter.
 */

import { needsOf } from '../model/access';
import {
  conjunctsOf,
  type EffectPart,
  freeIn,
  type LiftedFormula,
  type LiftedVariable,
  substituted,
} from '../model/formula';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import { CodeWriter, changes, type Template } from './code-writer';
import { type Loop, orderJoin } from './join-order';

export type CallTest = (self: number, objects: readonly number[]) => boolean;
export type Effects = (self: number, objects: readonly number[]) => void;
export type Weight = (self: number, objects: readonly number[]) => number;
/**
 * Adds up the weights of the agent's calls that can run and that `filter` accepts. As soon as the sum passes `lot`, it
 * leaves that call in `objects` and returns -1.
 */
export type WeighCalls = (self: number, lot: number, objects: number[], filter: (() => boolean) | undefined) => number;
/** Appends the agent's calls to `calls`, until that has `limit` of them. */
export type Calls = (self: number, calls: number[][], limit: number) => void;

/** A list of at least this length is a *crowd*, and is counted once for all agents who ask the same of it. */
const CROWD = 12;

function openParameters({ parameters, actor }: LiftedSchema): LiftedVariable[] {
  return parameters.filter((parameter) => parameter !== actor);
}

/** Writes the statements that assign the objects to the parameters. */
export function bindObjects(source: CodeWriter, schema: LiftedSchema): string {
  return schema.parameters
    .map((parameter, at) => (at === schema.actorAt ? '' : `const ${source.term(parameter)} = objects[${at}];\n`))
    .join('');
}

export function testTemplate(
  model: LiftedModel,
  schema: LiftedSchema,
  conjuncts: readonly LiftedFormula[],
): Template<CallTest> {
  const source = new CodeWriter(model, schema.actor);
  const isSeenByFact = (variable: LiftedVariable): boolean =>
    conjuncts.some(
      (part) => part.kind === 'fact' && part.value && changes(part.layout) && part.terms.includes(variable),
    );
  const open = openParameters(schema);
  const tests = [
    ...open.flatMap((each) => (isSeenByFact(each) ? [] : source.watchPresence(each))).map((note) => `(${note}, true)`),
    ...open.flatMap((each) => source.presence(each)),
    source.allOf(conjuncts),
  ];
  return source.build('self, objects', `${bindObjects(source, schema)}return ${tests.join(' && ')};`);
}

export function effectsTemplate(
  model: LiftedModel,
  schema: LiftedSchema,
  parts: readonly EffectPart[],
): Template<Effects> {
  const source = new CodeWriter(model, schema.actor);
  return source.build('self, objects', bindObjects(source, schema) + source.effects(parts));
}

function weightOf(source: CodeWriter, { weights }: LiftedSchema): string {
  return weights.reduceRight((otherwise, { when, weight }) => `(${source.test(when)} ? ${weight} : ${otherwise})`, '0');
}

export function weightTemplate(model: LiftedModel, schema: LiftedSchema): Template<Weight> {
  const source = new CodeWriter(model, schema.actor);
  return source.build('self, objects', `${bindObjects(source, schema)}return ${weightOf(source, schema)};`);
}

export function callsTemplate(
  model: LiftedModel,
  schema: LiftedSchema,
  conjuncts: readonly LiftedFormula[],
): Template<Calls> {
  const source = new CodeWriter(model, schema.actor);
  source.countsVisits = true;
  const call = `[${schema.parameters.map((parameter) => source.term(parameter)).join(', ')}]`;
  const leaf = `if (calls.push(${call}) >= limit) return;`;
  return source.build('self, calls, limit', source.join(openParameters(schema), conjuncts, leaf, true));
}

export function optionsTemplate(model: LiftedModel, schema: LiftedSchema): Template<WeighCalls> {
  const source = new CodeWriter(model, schema.actor);
  const store = schema.parameters.map((parameter, at) => `objects[${at}] = ${source.term(parameter)};`).join(' ');
  const leaf = `const weight = ${weightOf(source, schema)};
if (weight > 0) {
  let isAccepted = true;
  if (filter !== undefined) { ${store} isAccepted = filter(); }
  if (isAccepted && (sum += weight) > lot) { ${store} return -1; }
}`;
  const { tests, loops } = orderJoin(openParameters(schema), conjunctsOf(schema.precondition));
  const body = loops.reduceRight((inner, loop, depth) => {
    const code = source.loop(loop, inner, true);
    return depth === loops.length - 1 ? withCrowdCount(source, schema, loop, code, store) : code;
  }, leaf);
  return source.build(
    'self, lot, objects, filter',
    `let sum = 0, isWatching = false;\nif (${source.allOf(tests)}) {\n${body}\n}\nreturn sum;`,
  );
}

function selectivity(test: LiftedFormula): number {
  return test.kind === 'fact' ? freeIn(test).length : 0;
}

/**
 * Adds a fast path for an innermost loop over a crowd that is the same for every agent, except that it skips the agent
 * itself. The crowd's members are listed once until the state changes, and the agent waits on the crowd as a whole.
 */
function withCrowdCount(source: CodeWriter, schema: LiftedSchema, loop: Loop, code: string, store: string): string {
  const { actor, weights } = schema;
  const [member] = loop.variables;
  if (
    loop.source.kind !== 'facts' ||
    loop.source.fact.terms.length > 2 ||
    loop.variables.length > 1 ||
    weights.length > 1
  )
    return code;
  const { fact, column } = loop.source;
  const leavesActorOut = (test: LiftedFormula): boolean =>
    test.kind === 'same' && !test.value && [test.left, test.right].includes(actor);
  // A test that involves more of the call's objects is more likely to fail, so it goes first.
  const tests = loop.tests
    .filter((test) => !leavesActorOut(test))
    .sort((first, second) => selectivity(second) - selectivity(first));
  const keys = freeIn({ kind: 'and', parts: [fact, ...tests] }).filter((variable) => variable !== member);
  if (keys.includes(actor) || keys.length > 2) return code;

  const list = source.list(fact, column);
  const watch = tests.flatMap((test) => needsOf(test)).map((need) => source.watchAll(need));
  if (!changes(fact.layout)) watch.push(...source.watchPresence(member).map((note) => `${note};`));
  const crowds = source.part('crowds');
  source.notesReads = false;
  const add = `if (${source.presence(member)[0] ?? 'true'}) ${crowds}.add(${source.term(member)});`;
  const fill = source.helper(keys, source.loop({ ...loop, tests }, add, false));
  const ofActor = [fact, ...tests].map((test) => substituted(test, new Map([[member, actor]])));
  const isActorIn = source.allOf([{ kind: 'member', term: actor, of: member.kind, value: true }, ...ofActor]);
  source.notesReads = true;
  const [first = '0', second = '0'] = keys.map((key) => source.term(key));
  const [{ weight }] = weights;
  return `if (filter === undefined && ${list}.length > ${CROWD}) {
  if (!isWatching) { isWatching = true; ${watch.join(' ')} }
  if (!${crowds}.find(${schema.index}, ${first}, ${second})) ${fill};
  const leftOut = ${tests.length < loop.tests.length} && ${isActorIn} ? self : -1;
  const count = ${crowds}.count - (leftOut < 0 ? 0 : 1);
  if (sum + count * ${weight} > lot) {
    const ${source.term(member)} = ${crowds}.member(Math.min(count - 1, ((lot - sum) / ${weight}) | 0), leftOut);
    ${store} return -1;
  }
  sum += count * ${weight};
} else ${code}`;
}
