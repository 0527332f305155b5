/** The nodes that can be the first corner from a point, and how far each is. */
export class Horizon {
  size = 0;
  readonly nodes: Int32Array;
  readonly lengths: Float64Array;

  constructor(capacity: number) {
    this.nodes = new Int32Array(capacity);
    this.lengths = new Float64Array(capacity);
  }

  add(node: number, length: number): void {
    this.nodes[this.size] = node;
    this.lengths[this.size++] = length;
  }
}
