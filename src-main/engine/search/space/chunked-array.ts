const SHIFT = 15;
const CHUNK = 1 << SHIFT;
const FIRST_LENGTH = 16;

type Cells = Int32Array | Float64Array;

/** A table of numbers that grows at its end in chunks, so that it never copies much or asks for one huge block. */
export class ChunkedArray {
  private readonly chunks: Cells[];
  private capacity = FIRST_LENGTH;

  constructor(private readonly kind: new (length: number) => Cells) {
    this.chunks = [new kind(FIRST_LENGTH)];
  }

  get bytes(): number {
    return this.chunks.length * this.chunks[0].byteLength;
  }

  get(index: number): number {
    return this.chunks[index >> SHIFT][index & (CHUNK - 1)];
  }

  set(index: number, value: number): void {
    while (index >= this.capacity) this.grow();
    this.chunks[index >> SHIFT][index & (CHUNK - 1)] = value;
  }

  private grow(): void {
    if (this.capacity < CHUNK) {
      const grown = new this.kind(Math.min(CHUNK, 8 * this.capacity));
      grown.set(this.chunks[0]);
      this.chunks[0] = grown;
    } else this.chunks.push(new this.kind(CHUNK));
    this.capacity = this.chunks.length * this.chunks[0].length;
  }
}
