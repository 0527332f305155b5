import { type Call, callText, type Domain, isVariable, type Problem } from '../../../pddl/model';
import { printCondition, printDomain, printProjection, printTypedNames } from '../../../pddl/printing/print';
import { normalName } from '../../../pddl/syntax/scanner';
import type { Project } from '../../../project/project';
import type { ProjectSettings } from '../../../project/settings/schema';
import { namesOf } from '../../domains/names';

/** The keys of alibi.json that decide what agents do and what alibis may tell. */
const BEHAVIOUR_KEYS = [
  'agents',
  'controlled',
  'clock',
  'durations',
  'weights',
  'idleWeight',
  'goals',
  'lifetimes',
  'pools',
  'keep',
  'never',
  'notForAlibis',
  'onArrival',
] as const satisfies (keyof ProjectSettings)[];

/**
 * A fingerprint of what a level is derived from: the project's levels after the first `coarser` ones, its problems and
 * its behaviour. Comments, layout, the order of facts and of keys, and the spelling of names do not change it.
 */
export function fingerprintOf({ levels, settings, geography }: Project, coarser: number): string {
  const finer = levels.slice(coarser).reverse();
  const projects = new Set(geography.sites.map(({ project }) => project));
  const problems = Array.from(projects, (project) => project.levels[levels.length - 1].problem);
  const declared = [
    ...finer.flatMap(({ domain }) => declaredIn(domain)),
    ...problems.flatMap(({ objects }) => namesOf(objects)),
  ];
  const speller = new Speller(declared);
  const parts = [
    ...finer.map(({ number, domain, projection }) => {
      const { turnSeconds, macros } = settings.levels[number - 1];
      // With this requirement the printer names each action's agents.
      const text = printDomain({ ...domain, requirements: [':multi-agent'] });
      return [
        speller.pddl(text),
        speller.pddl(projection ? printProjection(projection) : ''),
        speller.json({ turnSeconds, macros }),
      ];
    }),
    ...problems.map((problem) => problemText(problem, speller)),
    ...BEHAVIOUR_KEYS.map((key) => speller.json(settings[key])),
    speller.json(settings.rules.map(({ name, ...rule }) => rule)),
    Object.values(settings.counters)
      .map((counter) => speller.json(counter))
      .sort(),
  ];
  return hashOf(JSON.stringify(parts));
}

/** A fingerprint of PDDL files, which their comments and layout do not change. */
export function textFingerprint(...texts: string[]): string {
  return hashOf(texts.map((text) => new Speller([]).pddl(text)).join('\n'));
}

function declaredIn({ types, constants, predicates, functions, actions }: Domain): string[] {
  return namesOf([...types, ...constants, ...predicates, ...functions, ...actions]);
}

function problemText({ objects, facts, values, goal }: Problem, speller: Speller): string[] {
  const numbers = values.map(({ fluent, value }) => speller.pddl(`${callText(fluent)} ${value}`));
  return [
    speller.pddl(printTypedNames(objects)),
    ...facts
      .map((fact) => speller.fact(fact))
      .concat(numbers)
      .sort(),
    speller.pddl(printCondition(goal)),
  ];
}

/** Writes texts with a number in place of each declared name and each variable. */
class Speller {
  private readonly numbers: Map<string, string>;

  constructor(declared: string[]) {
    this.numbers = new Map([...new Set(declared)].map((name, index) => [name, `#${index}`]));
  }

  pddl(text: string): string {
    const body = normalName(text)
      .replace(/;.*/g, '')
      .replace(/\(\s*(domain|projection|:requirements)\s[^()]*\)/g, '');
    const variables = new Map<string, string>();
    let isDeclaring = false;
    const spelt = (word: string): string => {
      if (word === ':predicates' || word === ':functions') isDeclaring = true;
      if (word === ':action' || word === ':derived') {
        isDeclaring = false;
        variables.clear();
      }
      if (!isVariable(word)) return this.numbers.get(word) ?? word;
      if (isDeclaring) return '?';
      if (!variables.has(word)) variables.set(word, `?${variables.size}`);
      return variables.get(word) ?? word;
    };
    return (body.match(/[()]|[^\s()]+/g) ?? []).map(spelt).join(' ');
  }

  /** Gives what `pddl` gives for the fact's text, without reading that. */
  fact(fact: Call): string {
    const { name, terms } = fact;
    if (name === 'domain' || name === 'projection') return this.pddl(callText(fact));
    const words = ['(', this.numbers.get(name) ?? name];
    for (const term of terms) words.push(this.numbers.get(term) ?? term);
    words.push(')');
    return words.join(' ');
  }

  json(value: unknown): string {
    if (typeof value === 'string') return this.pddl(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.json(item))}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return `{${members.map(([key, member]) => `${this.pddl(key)}:${this.json(member)}`).sort()}}`;
  }
}

/** Two multiplicative hashes of 32 bits, in hexadecimal. */
function hashOf(text: string): string {
  return [0x01000193, 0x5bd1e995]
    .map((multiplier) => {
      let hash = 0x811c9dc5;
      for (let index = 0; index < text.length; index++) {
        hash = Math.imul(hash ^ text.charCodeAt(index), multiplier);
        hash ^= hash >>> 15;
      }
      return (hash >>> 0).toString(16).padStart(8, '0');
    })
    .join('');
}
