import { ROOT_TYPE, type TypedName } from '../../../../pddl/model';
import { TypeHierarchy } from '../../../../pddl/type-hierarchy';
import { isSpare } from '../../../../project/late-objects';
import type { LateObject, Level } from '../../../../project/project';

/** A set of objects, such as those of a type. */
export class ObjectSet {
  /** Holds 1 for each object that is a member. */
  readonly has: Uint8Array;
  private readonly shared = new Map<ObjectSet, number>();

  /** `members` must be in ascending order. `objectCount` is the number of all objects. */
  constructor(
    readonly members: readonly number[],
    objectCount: number,
  ) {
    this.has = new Uint8Array(objectCount + 1);
    for (const member of members) this.has[member] = 1;
  }

  overlaps(other: ObjectSet): boolean {
    return this.countShared(other) > 0;
  }

  isWithin(other: ObjectSet): boolean {
    return this.countShared(other) === this.members.length;
  }

  where(test: (member: number) => boolean): ObjectSet {
    const members = this.members.filter(test);
    return members.length === this.members.length ? this : new ObjectSet(members, this.has.length - 1);
  }

  private countShared(other: ObjectSet): number {
    let count = this.shared.get(other);
    if (count === undefined) {
      const [small, large] = this.members.length < other.members.length ? [this, other] : [other, this];
      count = small.members.reduce((sum, member) => sum + large.has[member], 0);
      this.shared.set(other, count);
    }
    return count;
  }
}

/** Numbers a level's objects so that those of one type, including its subtypes, get consecutive numbers. */
export class ObjectNumbering {
  /** The objects in the order of their declaration. */
  readonly objects: TypedName[];
  /** The name of the object with each number. */
  readonly names: string[];
  /** The numbers of the agents, in the order of their declaration. */
  readonly agentsInOrder: number[];
  readonly agents: ObjectSet;
  /** The objects other than agents that are absent until the run creates them. */
  readonly lateThings: ObjectSet;
  /** The agents and the late things. */
  readonly mayBeAbsent: ObjectSet;
  private knownAgentNames: string[] | undefined;
  private readonly numbered: TypedName[];
  private readonly numbers: Map<string, number>;
  private readonly hierarchy: TypeHierarchy;
  private readonly kinds = new Map<string, ObjectSet>();

  constructor({ domain, problem }: Level, agentNames: ReadonlySet<string>, lateObjects: readonly LateObject[] = []) {
    this.hierarchy = new TypeHierarchy(domain);
    this.objects = [...new Map([...domain.constants, ...problem.objects].map((each) => [each.name, each])).values()];
    const types = [...new Set(this.objects.map((object) => object.types[0]))];
    const pathOf = (type: string): string =>
      [...this.hierarchy.lineage(type)]
        .filter((each) => each !== ROOT_TYPE)
        .reverse()
        .join(' ');
    types.sort((first, second) => (pathOf(first) < pathOf(second) ? -1 : 1));
    const ranks = new Map(types.map((type, rank) => [type, rank]));
    const rankOf = (object: TypedName): number => ranks.get(object.types[0]) ?? 0;
    this.numbered = this.objects.toSorted((first, second) => rankOf(first) - rankOf(second));
    this.names = this.numbered.map(({ name }) => name);
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
    this.agentsInOrder = this.objects.flatMap(({ name }) => (agentNames.has(name) ? this.numberOf(name) : []));
    this.agents = this.kindOf(this.agentsInOrder);
    const things = lateObjects.flatMap(({ name }) => (agentNames.has(name) ? [] : (this.numbers.get(name) ?? [])));
    this.lateThings = this.kindOf(things);
    this.mayBeAbsent = things.length > 0 ? this.kindOf([...this.agentsInOrder, ...things]) : this.agents;
  }

  /** The names of the agents in the order of their declaration, without the spares. Naming one gives a new list. */
  get agentNames(): readonly string[] {
    this.knownAgentNames ??= this.agentsInOrder.map((agent) => this.names[agent]).filter((name) => !isSpare(name));
    return this.knownAgentNames;
  }

  /** Follows the naming of a spare object. */
  rename(from: string, to: string): void {
    const number = this.numberOf(from);
    this.numbers.delete(from);
    this.numbers.set(to, number);
    this.names[number] = to;
    this.knownAgentNames = undefined;
  }

  /** The number that stands for the world as the agent of an action. No object has it. */
  get world(): number {
    return this.names.length;
  }

  /** Returns an object's number, or -1 if there is no such object. */
  numberOf(name: string): number {
    return this.numbers.get(name) ?? -1;
  }

  kindOf(objects: Iterable<number>): ObjectSet {
    return new ObjectSet(
      [...new Set(objects)].sort((first, second) => first - second),
      this.names.length,
    );
  }

  kindOfTypes(types: readonly string[]): ObjectSet {
    const key = types.join(' ');
    let kind = this.kinds.get(key);
    if (!kind) {
      const members: number[] = [];
      for (const [number, object] of this.numbered.entries())
        if (this.hierarchy.fits(object.types, types)) members.push(number);
      kind = new ObjectSet(members, this.names.length);
      this.kinds.set(key, kind);
    }
    return kind;
  }
}
