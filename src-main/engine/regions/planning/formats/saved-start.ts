import { z } from 'zod';
import { Refusal } from '../../../base/refusal';
import { type Call, callText, type Problem } from '../../../pddl/model';
import { isClockFunction } from '../../../project/clock';
import { cacheKeyOf } from '../../../project/late-objects';
import type { Project } from '../../../project/project';
import { savedCall } from './saved-call';

/** A fact, which has the value `true`, or a number. */
const entries = z.array(z.tuple([savedCall, z.union([z.literal(true), z.number()])]));

const savedStartSchema = z.object({
  /** Each object of the finest level, with its types. */
  objects: z.array(z.tuple([z.string(), z.array(z.string())])),
  travellers: z.array(z.string()),
  /** The basic predicates and the functions, as `nameOf` writes them. */
  names: z.array(z.string()),
  /** The problem's initial state, without the clock. */
  initial: entries,
  /** What the travellers who live here set out with. */
  belongings: entries,
});

/** How the problem that a run began from was, by name. */
export type SavedStart = z.infer<typeof savedStartSchema>;
export type StartEntry = SavedStart['initial'][number];

/** Writes a predicate or a function as `predicate at/2` or `function gold/1`. */
export function nameOf(isFact: boolean, name: string, arity: number): string {
  return `${isFact ? 'predicate' : 'function'} ${name}/${arity}`;
}

export function startOf({ levels, life, settings, geography }: Project): SavedStart {
  const { domain, problem } = levels[levels.length - 1];
  const isOwn = ({ name }: Pick<Call, 'name'>): boolean => !isClockFunction(name, settings.clock);
  const entriesOf = ({ facts, values }: Pick<Problem, 'facts' | 'values'>): StartEntry[] => [
    ...facts.map((fact): StartEntry => [callText(fact), true]),
    ...values.filter(({ fluent }) => isOwn(fluent)).map(({ fluent, value }): StartEntry => [callText(fluent), value]),
  ];
  const basic = domain.predicates.filter(({ name }) => !domain.rules.some((rule) => rule.name === name));
  return {
    objects: [...domain.constants, ...problem.objects].map(({ name, types }) => [name, types]),
    travellers: life.travellers.names,
    names: [
      ...basic.map(({ name, parameters }) => nameOf(true, name, parameters.length)),
      ...domain.functions.filter(isOwn).map(({ name, parameters }) => nameOf(false, name, parameters.length)),
    ],
    initial: entriesOf(problem),
    belongings: geography.travellers
      .filter(({ home }) => geography.sites[home].project.settings.problem === settings.problem)
      .flatMap(({ start }) => entriesOf(start)),
  };
}

const texts = new WeakMap<object, string>();

/** The sites of one problem have the same text, so a saved run holds it once. */
export function startText(project: Project): string {
  const key = cacheKeyOf(project);
  const text = texts.get(key) ?? JSON.stringify(startOf(project));
  texts.set(key, text);
  return text;
}

export function startFromText(text: string | undefined): SavedStart {
  try {
    return savedStartSchema.parse(JSON.parse(text ?? ''));
  } catch {
    throw new Refusal('this run is damaged: the problem that it began from cannot be read');
  }
}
