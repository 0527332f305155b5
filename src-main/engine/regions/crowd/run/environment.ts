import { square } from '../../../base/maths';
import type { Point } from '../../observer';
import type { CrowdGroup, CrowdModel, EntryArea } from '../model/model';
import { type QueueLine, queueLines } from '../model/queue-lines';
import { CrowdMotion } from '../motion/motion';
import { PlanCache } from '../planning/plan-cache';

/** The square metres around an origin that its overflow may take, for each member of the group. */
const OVERFLOW_METRES = 2;

/** What all runs of a scenario share. None of it depends on a run, though much is worked out on first use. */
export class CrowdEnvironment {
  readonly plans: PlanCache;
  readonly motion: CrowdMotion;
  /** The queue of each target. */
  readonly queueLines: QueueLine[];
  readonly cellSize: number;
  readonly columns: number;
  private readonly surroundings = new Map<EntryArea, Int32Array>();

  /** `parts` are those of a map with closed doors, which keeps them for longer than one environment lasts. */
  constructor(
    readonly model: CrowdModel,
    parts?: Pick<CrowdEnvironment, 'plans' | 'motion' | 'queueLines'>,
  ) {
    this.plans = parts?.plans ?? new PlanCache(model);
    this.motion = parts?.motion ?? new CrowdMotion(model);
    this.queueLines = parts?.queueLines ?? queueLines(model);
    this.cellSize = model.settings.cellSize;
    this.columns = model.grid.columns;
  }

  cellAt(x: number, y: number): number {
    return ((y / this.cellSize) | 0) * this.columns + ((x / this.cellSize) | 0);
  }

  /** Returns the x of a cell's centre. */
  xOf(cell: number): number {
    return ((cell % this.columns) + 0.5) * this.cellSize;
  }

  yOf(cell: number): number {
    return (((cell / this.columns) | 0) + 0.5) * this.cellSize;
  }

  centreOf(cell: number): Point {
    return [this.xOf(cell), this.yOf(cell)];
  }

  /** The cells of an origin and then those around it, the nearest first, for a group that does not fit into it. */
  around({ terrain, settings }: CrowdGroup, origin: EntryArea): Int32Array {
    const known = this.surroundings.get(origin);
    if (known) return known;
    const wanted = origin.cells.length + (OVERFLOW_METRES * settings.agents + 9) / square(this.cellSize);
    const cells = new Set(origin.cells);
    for (const cell of cells) {
      if (cells.size >= wanted) break;
      for (const [move, offset] of terrain.offsets.entries()) {
        if (terrain.moves[cell] & (1 << move)) cells.add(cell + offset);
      }
    }
    return this.surroundings.set(origin, Int32Array.from(cells)).get(origin) as Int32Array;
  }
}
