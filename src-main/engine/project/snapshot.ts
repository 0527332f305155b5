import type { Call, FluentValue, TypedName } from '../pddl/model';

/** One level's state by name, including static and derived facts. */
export interface Snapshot {
  level: number;
  /** The objects, including the domain's constants. */
  objects: TypedName[];
  facts: Call[];
  values: FluentValue[];
}
