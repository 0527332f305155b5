import type { NameKind } from '../../pddl/syntax/read-result';

export type DeclaredKind = Exclude<NameKind, 'variable'>;

/** Where several kinds are possible, the first that the project declares is meant. */
export type PddlNameKinds = DeclaredKind | DeclaredKind[];

/**
 * What a string or key of alibi.json holds, so that the editor can complete, find and rename it: a name, PDDL `text`
 * (a condition or effect), an action's `call`, a `phrase` with `?variables`, or the path of a `file`. Their variables are
 * the parameters of the action whose name is a key on their path, and `?self` where a description beside them names it.
 */
export type PddlMeta = PddlNameKinds | 'text' | 'call' | 'phrase' | 'file';

declare module 'zod' {
  interface GlobalMeta {
    pddl?: PddlMeta;
    /** The string names one of the project's sites. */
    names?: 'site';
  }
}
