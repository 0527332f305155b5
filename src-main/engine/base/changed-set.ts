/** A smaller set is simply copied. */
const FEWEST_SHARED = 64;

/**
 * Returns a set that differs from another in one member, and lists its members as a changed copy would. A long series
 * of such sets shares most of its memory.
 */
export function withMember<Member>(set: ReadonlySet<Member>, member: Member, isIn: boolean): ReadonlySet<Member> {
  if (set.has(member) === isIn) return set;
  const { base, changes } = set instanceof ChangedSet ? (set as ChangedSet<Member>) : { base: set, changes: [] };
  const own = new Map<Member, boolean>(changes);
  own.delete(member);
  const changed = new ChangedSet(base, own.set(member, isIn), set.size + (isIn ? 1 : -1));
  return base.size < FEWEST_SHARED || own.size * own.size > base.size ? new Set(changed) : changed;
}

class ChangedSet<Member> implements ReadonlySet<Member> {
  constructor(
    readonly base: ReadonlySet<Member>,
    /** Says of each member that has come or gone whether it is in now, the latest last. */
    readonly changes: ReadonlyMap<Member, boolean>,
    readonly size: number,
  ) {}

  has(member: Member): boolean {
    return this.changes.get(member) ?? this.base.has(member);
  }

  *values(): SetIterator<Member> {
    for (const member of this.base) if (!this.changes.has(member)) yield member;
    for (const [member, isIn] of this.changes) if (isIn) yield member;
  }

  keys(): SetIterator<Member> {
    return this.values();
  }

  [Symbol.iterator](): SetIterator<Member> {
    return this.values();
  }

  *entries(): SetIterator<[Member, Member]> {
    for (const member of this) yield [member, member];
  }

  forEach(visit: (member: Member, same: Member, set: ReadonlySet<Member>) => void): void {
    for (const member of this) visit(member, member, this);
  }
}
