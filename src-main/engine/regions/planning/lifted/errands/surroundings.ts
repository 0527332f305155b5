import type { Agent } from '../agents/agent';
import type { Machine } from '../machine/machine';
import { atomsIn } from '../model/formula';
import type { Routes } from '../planning/routes';
import { type MoveTraces, SHARED } from './trip-analysis';

/** Tells whom a change moves, and which places belong together, as the tiles of a room do. */
export class Surroundings {
  private readonly maps: Routes[];
  /** For each table, the column of the mover if the table holds places, and otherwise -1. */
  private readonly moverColumns: Int32Array;
  /** The other tables in which moves say where their mover is, such as the room that it is inside. */
  private readonly whereabouts: { table: number; column: number }[];
  private ties: Map<number, number[]> | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    agents: readonly Agent[],
    private readonly agentOf: readonly (Agent | undefined)[],
    traces: MoveTraces,
  ) {
    const { tables } = machine;
    this.maps = [...new Set(agents.flatMap(({ roleData }) => roleData.routes ?? []))];
    this.moverColumns = new Int32Array(tables.length).fill(-1);
    for (const { position } of this.maps) this.moverColumns[position.layout.index] = position.moverColumn;
    this.whereabouts = [...traces].flatMap(([{ index, isNumber, columns }, column]) =>
      isNumber || column === SHARED || columns.length !== 2 || this.moverColumns[index] >= 0
        ? []
        : { table: index, column },
    );
  }

  /** Lists an agent's place, and whatever else its moves have brought it into. */
  around({ id, roleData }: Agent): number[] {
    const place = roleData.routes?.placeOf(id) ?? -1;
    const others = this.whereabouts.flatMap(({ table, column }) => this.machine.tables[table].index(column)[id]);
    return place < 0 ? others : [place, ...others];
  }

  /** Returns the places that an object stands for: itself if a way leads from it, or else those that static facts tie to it. */
  placesOf(object: number): readonly number[] {
    if (this.isOnMap(object)) return [object];
    this.ties ??= this.findTies();
    return [object, ...(this.ties.get(object) ?? [])];
  }

  /** Adds the agents whose place the machine's buffered writes change. */
  listMovers(into: Agent[]): void {
    const { writes, tables } = this.machine;
    for (let at = 0; at < writes.count; at++) {
      const column = this.moverColumns[writes.tables[at]];
      const agent = column >= 0 && this.agentOf[tables[writes.tables[at]].layout.objectAt(writes.cells[at], column)];
      if (agent && agent !== into[into.length - 1]) into.push(agent);
    }
  }

  /** Call this when static facts have changed. */
  forget(): void {
    this.ties = undefined;
  }

  private isOnMap(object: number): boolean {
    return this.maps.some((routes) => routes.exitsOf(object).length > 0);
  }

  private findTies(): Map<number, number[]> {
    const { model, tables } = this.machine;
    const links = new Set(
      model.schemas.flatMap(
        ({ move }) => move?.links.flatMap((link) => atomsIn(link).map(({ layout }) => layout)) ?? [],
      ),
    );
    const placeKinds = this.maps.map(({ position }) => position.layout.columns[1 - position.moverColumn]);
    const isPlace = (object: number): boolean => placeKinds.some(({ has }) => has[object] === 1);
    const ties = new Map<number, number[]>();
    for (const table of tables) {
      const { layout } = table;
      if (layout.isFluent || layout.isNumber || layout.stratum || layout.columns.length !== 2 || links.has(layout))
        continue;
      for (const cell of table.cells()) {
        const [first, second] = layout.objectsAt(cell);
        for (const [owner, place] of [
          [first, second],
          [second, first],
        ]) {
          if (!isPlace(place) || this.agentOf[place]) continue;
          if (!ties.get(owner)?.push(place)) ties.set(owner, [place]);
        }
      }
    }
    return ties;
  }
}
