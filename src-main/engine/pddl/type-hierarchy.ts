import { type Domain, ROOT_TYPE, type TypedName } from './model';

/** Answers which types an object belongs to. A type may have several parents; cycles do no harm. */
export class TypeHierarchy {
  private readonly parents: Map<string, string[]>;
  private readonly lineages = new Map<string, Set<string>>();

  constructor(domain: Pick<Domain, 'types'>) {
    this.parents = new Map(domain.types.map((type) => [type.name, type.parents]));
  }

  declares(type: string): boolean {
    return type === ROOT_TYPE || this.parents.has(type);
  }

  /** The type itself and all its ancestors. */
  lineage(type: string): ReadonlySet<string> {
    let lineage = this.lineages.get(type);
    if (!lineage) {
      lineage = new Set([type, ROOT_TYPE]);
      for (const member of lineage) for (const parent of this.parents.get(member) ?? []) lineage.add(parent);
      this.lineages.set(type, lineage);
    }
    return lineage;
  }

  /** Whether one of `types` is, or descends from, one of `wanted`. */
  fits(types: readonly string[], wanted: readonly string[]): boolean {
    return types.some((type) => wanted.some((ancestor) => this.lineage(type).has(ancestor)));
  }

  /** Whether some type descends from one of `first` and from one of `second`. */
  overlap(first: readonly string[], second: readonly string[]): boolean {
    if (this.fits(first, second) || this.fits(second, first)) return true;
    return [...this.parents.keys()].some((type) => this.fits([type], first) && this.fits([type], second));
  }

  namesOfType(objects: readonly TypedName[], wanted: readonly string[]): string[] {
    const names: string[] = [];
    // Objects are declared in long runs of one type.
    let [type, isFitting]: [string | undefined, boolean] = [undefined, false];
    for (const { name, types } of objects) {
      if (types.length !== 1 || types[0] !== type) isFitting = this.fits(types, wanted);
      type = types.length === 1 ? types[0] : undefined;
      if (isFitting) names.push(name);
    }
    return names;
  }
}
