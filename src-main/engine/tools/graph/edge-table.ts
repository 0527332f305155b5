const SHIFT = 14;
const CHUNK = 1 << SHIFT;

/** Edges in the order of arrival: a target and an action each, in chunks, and in six bytes where the actions allow. */
export class EdgeTable {
  size = 0;
  private readonly targets: Int32Array[] = [];
  private readonly actions: (Uint16Array | Int32Array)[] = [];
  private readonly actionCells: typeof Uint16Array | typeof Int32Array;

  constructor(actionCount: number) {
    this.actionCells = actionCount <= 1 << 16 ? Uint16Array : Int32Array;
  }

  get bytes(): number {
    return this.targets.length * CHUNK * (4 + this.actionCells.BYTES_PER_ELEMENT);
  }

  push(target: number, action: number): void {
    const chunk = this.size >> SHIFT;
    if (chunk === this.targets.length) {
      this.targets.push(new Int32Array(CHUNK));
      this.actions.push(new this.actionCells(CHUNK));
    }
    const at = this.size++ & (CHUNK - 1);
    this.targets[chunk][at] = target;
    this.actions[chunk][at] = action;
  }

  target(edge: number): number {
    return this.targets[edge >> SHIFT][edge & (CHUNK - 1)];
  }

  action(edge: number): number {
    return this.actions[edge >> SHIFT][edge & (CHUNK - 1)];
  }
}
