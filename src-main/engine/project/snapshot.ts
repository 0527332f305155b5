import type { Call, FluentValue, TypedName } from '../pddl/model';

/** One level's state by name, static and derived facts included. */
export interface Snapshot {
  level: number;
  /** The domain's constants included. */
  objects: TypedName[];
  facts: Call[];
  values: FluentValue[];
}
