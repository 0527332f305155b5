import {
  type Call,
  callText,
  type Domain,
  type Effect,
  type Problem,
  ROOT_TYPE,
  type Signature,
  type TypedName,
} from '../pddl/model';
import { substituteEffect } from '../pddl/substitute';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { conjuncts, simpleEffects } from '../pddl/walk';
import { partsByLevel } from './embedded-pddl';
import { type Life, type Project, SELF, type TravellerDefinition } from './project';
import type { ProjectSettings } from './settings/schema';

type Holdings = TravellerDefinition['start'];

/** The effect that gives someone these facts and numbers. */
export function givingOf({ facts, values }: Holdings): Effect[] {
  return [
    ...facts.map((atom): Effect => ({ kind: 'add', atom })),
    ...values.map(
      ({ fluent, value }): Effect => ({
        kind: 'numeric',
        assignment: 'assign',
        fluent,
        value: { kind: 'number', value },
      }),
    ),
  ];
}

/**
 * Adds the travellers to every site's problem. There they are objects without any changeable facts until they arrive.
 */
export class Travellers {
  private readonly objects = new Map<string, TypedName>();
  /**
   * For each traveller, the static facts that its home states about it alone, such as the type marks of an untyped
   * domain.
   */
  private readonly traits = new Map<string, Holdings>();
  private readonly carried: Set<string>;
  private readonly changing: Set<string>;
  private readonly hierarchy: TypeHierarchy;

  constructor(
    private readonly domain: Domain,
    { travel }: ProjectSettings,
  ) {
    this.carried = new Set(travel.carries);
    const written = domain.actions.flatMap(({ effect }) => simpleEffects(effect));
    const facts = written.flatMap(({ effect }) => (effect.kind === 'numeric' ? [] : effect.atom.name));
    this.changing = new Set([...this.carried, ...facts]);
    this.hierarchy = new TypeHierarchy(domain);
  }

  get types(): string[] {
    const types = new Set([...this.objects.values()].flatMap((object) => object.types));
    return types.size > 0 ? [...types] : [ROOT_TYPE];
  }

  /** Finds an action that can join any two travellers, as no fact that never changes narrows down either. */
  pairingAction(): string | undefined {
    const mayTravel = ({ types }: TypedName): boolean => this.hierarchy.fits(this.types, types);
    return this.domain.actions.find(({ parameters, precondition }) => {
      const fixed = conjuncts(precondition).flatMap((part) =>
        part.kind === 'atom' && !this.changing.has(part.atom.name) ? part.atom.terms : [],
      );
      return parameters.filter((each) => mayTravel(each) && !fixed.includes(each.name)).length > 1;
    })?.name;
  }

  /** Why the object cannot be a traveller. */
  whyNot({ name, types }: TypedName, problems: ReadonlyMap<string, Problem>): string | undefined {
    if (this.objects.has(name)) return `"${name}" is listed twice`;
    for (const [file, { objects }] of problems) {
      const namesake = objects.find((each) => each.name === name);
      if (namesake && namesake.types.join() !== types.join())
        return `"${name}" is of type ${types.join(', ')} at home, but of type ${namesake.types.join(', ')} in ${file}`;
    }
    return undefined;
  }

  /** Adds a traveller, and returns the facts and numbers that it starts with. */
  enlist(object: TypedName, home: Problem): Holdings {
    const { name } = object;
    const isTrait = (call: Call): boolean =>
      call.terms.length === 1 && call.terms[0] === name && !this.changing.has(call.name);
    this.objects.set(name, object);
    this.traits.set(name, {
      facts: home.facts.filter(isTrait),
      values: home.values.filter(({ fluent }) => isTrait(fluent)),
    });
    return {
      facts: home.facts.filter((fact) => this.changing.has(fact.name) && this.ownerOf(fact) === name),
      values: home.values.filter(({ fluent }) => this.carried.has(fluent.name) && this.ownerOf(fluent) === name),
    };
  }

  addedTo(problem: Problem): Problem {
    if (this.objects.size === 0) return problem;
    const declared = new Set(problem.objects.map(({ name }) => name));
    const guests = [...this.objects.values()].filter(({ name }) => !declared.has(name));
    const objects = [...problem.objects, ...guests];
    const traits = guests.flatMap(({ name }) => this.traits.get(name) ?? []);
    const emptied = this.belongings(this.domain.functions, objects).map((fluent) => ({ fluent, value: 0 }));
    const isEmptied = new Set(emptied.map(({ fluent }) => callText(fluent)));
    return {
      ...problem,
      objects,
      facts: [
        ...problem.facts.filter((fact) => !(this.changing.has(fact.name) && this.ownerOf(fact))),
        ...traits.flatMap(({ facts }) => facts),
      ],
      values: [
        ...problem.values.filter(({ fluent }) => !isEmptied.has(callText(fluent))),
        ...traits.flatMap(({ values }) => values),
        ...emptied,
      ],
    };
  }

  /** The project's sites and travellers must have been read before this is called. */
  lifeIn(project: Project): Life['travellers'] {
    const { levels, geography } = project;
    const names = [...this.objects.keys()];
    if (names.length === 0) return { names, effects: [] };
    const { objects } = levels[levels.length - 1].problem;
    const arrivals = new Set(geography.sites.flatMap((site) => (site.project === project && site.arrives) || []));
    const parts = [
      ...[...arrivals].flatMap((effect) => names.map((name) => substituteEffect(effect, new Map([[SELF, name]])))),
      ...geography.travellers.flatMap(({ home, start }) =>
        geography.sites[home].project === project ? givingOf(start) : [],
      ),
      ...givingOf({
        facts: this.belongings(this.domain.predicates, objects),
        values: this.belongings(this.domain.functions, objects).map((fluent) => ({ fluent, value: 0 })),
      }),
    ];
    return { names, effects: [{ text: '', parts: partsByLevel({ kind: 'and', parts }, levels) }] };
  }

  /** Returns the first traveller that a call names. */
  private ownerOf({ terms }: Call): string | undefined {
    return terms.find((term) => this.objects.has(term));
  }

  /** Every carried call that names a traveller. */
  private belongings(signatures: Signature[], objects: TypedName[]): Call[] {
    const all = [...this.domain.constants, ...objects];
    return signatures
      .filter(({ name }) => this.carried.has(name))
      .flatMap(({ name, parameters }) => {
        const fitting = parameters.map(({ types }) => this.hierarchy.namesOfType(all, types));
        return fitting.flatMap((_, owner) =>
          fitting
            .map((names, position) =>
              position > owner ? names : names.filter((each) => this.objects.has(each) === (position === owner)),
            )
            .reduce<string[][]>((rows, names) => rows.flatMap((row) => names.map((each) => [...row, each])), [[]])
            .map((terms) => ({ name, terms })),
        );
      });
  }
}
