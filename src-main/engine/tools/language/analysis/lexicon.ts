import { type Domain, ROOT_TYPE, type Signature, type TypedName } from '../../../pddl/model';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import type { DeclaredKind } from '../../../project/settings/schema-parts';

export type CalleeKind = 'predicate' | 'function' | 'action';

/** The names that may be used in some place. Of two declarations of a name, that of the earlier domain counts. */
export class Lexicon {
  readonly hierarchy: TypeHierarchy;
  readonly objects = new Map<string, TypedName>();
  readonly derived: ReadonlySet<string>;

  constructor(
    private readonly domains: readonly Domain[],
    objects: readonly TypedName[] = [],
  ) {
    this.hierarchy = new TypeHierarchy({ types: domains.flatMap((domain) => domain.types).reverse() });
    this.derived = new Set(domains.flatMap((domain) => domain.rules).map(({ name }) => name));
    for (const object of [...objects, ...domains.flatMap((domain) => domain.constants)]) {
      if (!this.objects.has(object.name)) this.objects.set(object.name, object);
    }
  }

  /** Each name once. */
  callees(kind: CalleeKind): Signature[] {
    const seen = new Set<string>();
    return this.declarations(kind).filter(({ name }) => !seen.has(name) && seen.add(name));
  }

  /** Every domain's declaration of the name. */
  overloads(kind: CalleeKind, name: string): Signature[] {
    return this.declarations(kind).filter((signature) => signature.name === name);
  }

  names(kind: DeclaredKind): string[] {
    if (kind === 'object') return [...this.objects.keys()];
    if (kind !== 'type') return this.callees(kind).map(({ name }) => name);
    return [...new Set([...this.domains.flatMap((domain) => domain.types).map(({ name }) => name), ROOT_TYPE])];
  }

  declares(kind: DeclaredKind, name: string): boolean {
    if (kind === 'object') return this.objects.has(name);
    return kind === 'type' ? this.hierarchy.declares(name) : this.overloads(kind, name).length > 0;
  }

  private declarations(kind: CalleeKind): Signature[] {
    return this.domains.flatMap((domain): Signature[] => domain[`${kind}s`]);
  }
}
