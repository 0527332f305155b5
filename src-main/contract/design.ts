import type { ProjectSource } from '../engine/project/source/source';
import type { Design, MapChange } from '../engine/tools/design/design';

/** Editing a crowd, traffic or units project by form and by map. It holds no state, and never waits for a run. */
export interface DesignArea {
  read(args: { source: ProjectSource }): Design;
  /** Why the schema refuses this text of alibi.json, if it does. */
  refusal(args: { text: string }): string | undefined;
  /** Cells go by index, and `kind` is that of a grid. Writes nothing. */
  paintMap(args: { source: ProjectSource; cells: number[]; kind: number }): MapChange;
  proposeAvoidCells(args: { source: ProjectSource }): number[];
  groupPddl(args: { source: ProjectSource; group: number }): { domain: string; problem: string };
}

declare module './contract' {
  interface Areas {
    design: DesignArea;
  }
}
