import { z } from 'zod';
import { ASSIGNMENTS, COMPARATORS, OPERATORS } from '../keywords';
import type { Condition, Domain, Effect, Expression, Problem } from '../model';
import { isValidName } from '../reading/parts/typed-list';

const name = z.string().refine(isValidName, 'not a PDDL name');
const variable = z.string().refine((text) => text.startsWith('?') && isValidName(text.slice(1)), 'not a variable');
const term = z.string().refine((text) => isValidName(text.replace(/^\?/, '')), 'not a PDDL name or variable');
const types = z.array(name).min(1);
const typedVariable = z.strictObject({ name: variable, types });
const variables = z.array(typedVariable);
const objects = z.array(z.strictObject({ name, types }));
const call = z.strictObject({ name, terms: z.array(term) });

const expression: z.ZodType<Expression> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('number'), value: z.number() }),
    z.strictObject({ kind: z.literal('fluent'), fluent: call }),
    z.strictObject({ kind: z.literal('arithmetic'), operator: z.enum(OPERATORS), operands: z.array(expression) }),
  ]),
);

const condition: z.ZodType<Condition> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('atom'), atom: call }),
    z.strictObject({ kind: z.literal('equals'), left: term, right: term }),
    z.strictObject({
      kind: z.literal('compare'),
      comparator: z.enum(COMPARATORS),
      left: expression,
      right: expression,
    }),
    z.strictObject({ kind: z.literal('not'), condition }),
    z.strictObject({ kind: z.enum(['and', 'or']), parts: z.array(condition) }),
    z.strictObject({ kind: z.literal('imply'), premise: condition, conclusion: condition }),
    z.strictObject({ kind: z.enum(['exists', 'forall']), variables, condition }),
  ]),
);

const effect: z.ZodType<Effect> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.enum(['add', 'delete']), atom: call }),
    z.strictObject({ kind: z.literal('numeric'), assignment: z.enum(ASSIGNMENTS), fluent: call, value: expression }),
    z.strictObject({ kind: z.literal('and'), parts: z.array(effect) }),
    z.strictObject({ kind: z.literal('when'), condition, effect }),
    z.strictObject({ kind: z.literal('forall'), variables, effect }),
  ]),
);

const signatures = z.array(z.strictObject({ name, parameters: variables, privateTo: typedVariable.optional() }));

const domain: z.ZodType<Domain> = z.strictObject({
  name,
  requirements: z.array(z.string().regex(/^:[\w-]+$/, 'not a requirement, such as ":strips"')),
  types: z.array(z.strictObject({ name, parents: z.array(name) })),
  constants: objects,
  predicates: signatures,
  functions: signatures,
  rules: z.array(z.strictObject({ name, parameters: variables, body: condition })),
  actions: z.array(
    z.strictObject({ name, parameters: variables, agents: z.array(variable), precondition: condition, effect }),
  ),
});

const problem: z.ZodType<Problem> = z.strictObject({
  name,
  domainName: name,
  objects,
  facts: z.array(call),
  values: z.array(z.strictObject({ fluent: call, value: z.number() })),
  goal: condition,
  metric: z.strictObject({ direction: z.enum(['minimize', 'maximize']), expression }).optional(),
  intentions: z.array(z.strictObject({ agent: name, goal: condition })).optional(),
});

export const MODEL_FORMAT = 1;

export const modelFileSchema = z.strictObject({
  format: z.literal(MODEL_FORMAT, `expected ${MODEL_FORMAT}, the only format that this version reads`),
  domain,
  problem: problem.optional(),
});
