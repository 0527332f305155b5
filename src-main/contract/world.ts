import type { Call } from '../api/call';
import type { STUDIO_CALLS } from '../api/studio/studio-calls';

type Calls = typeof STUDIO_CALLS;

/** The argument of a call that needs no parameter may be left out. */
type MethodOf<Entry> =
  Entry extends Call<never, infer Given, infer Result>
    ? (...args: Record<string, never> extends Given ? [args?: Given] : [args: Given]) => Awaited<Result>
    : never;

/** The running world, of any kind. Its methods are the entries of the table of calls. */
export type WorldArea = { [Name in keyof Calls]: MethodOf<Calls[Name]> };

declare module './contract' {
  interface Areas {
    world: WorldArea;
  }
}
