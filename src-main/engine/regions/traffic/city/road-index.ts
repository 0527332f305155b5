import type { Bounds } from '../../map/views';
import { type Buckets, bucketsOf } from './disjoint-sets';
import type { StreetMap } from './street-map';

const MAX_SQUARES_PER_ROAD = 32;

/** Finds roads by place. The box of a road takes in the junctions at its ends. */
export class RoadIndex {
  readonly bounds: Bounds;
  /** The left, top, right and bottom of each road. */
  private readonly boxes: Float64Array;
  private readonly squares: Buckets;
  private readonly columns: number;
  private readonly rows: number;
  private readonly side: number;

  constructor(map: StreetMap) {
    const { roadCount, junctionCount, origins, sections, firstSection } = map;
    const junctions = emptyBoxes(junctionCount);
    const boxes = emptyBoxes(roadCount);
    const whole = emptyBoxes(1);
    for (let link = 0; link < 2 * roadCount; link++) {
      const at = 4 * (link & 1 ? firstSection[(link >> 1) + 1] - 1 : firstSection[link >> 1]);
      for (let corner = at; corner < at + 4; corner += 2) {
        widen(junctions, origins[link], sections[corner], sections[corner + 1], map.depthBehind(link));
      }
    }
    for (let road = 0; road < roadCount; road++) {
      for (let at = 4 * firstSection[road]; at < 4 * firstSection[road + 1]; at += 2) {
        widen(boxes, road, sections[at], sections[at + 1], 0);
      }
      for (let corner = 0; corner < 4; corner++) {
        const at = 4 * origins[2 * road + (corner >> 1)] + 2 * (corner & 1);
        widen(boxes, road, junctions[at], junctions[at + 1], 0);
      }
      for (let at = 4 * road; at < 4 * road + 4; at += 2) widen(whole, 0, boxes[at], boxes[at + 1], 0);
    }
    this.boxes = boxes;
    this.bounds = { min: [whole[0], whole[1]], max: [whole[2], whole[3]] };
    const [width, height] = [whole[2] - whole[0], whole[3] - whole[1]];
    this.side = Math.max(Math.sqrt((width * height) / roadCount), Math.max(width, height) / roadCount);
    while (this.squaresCovered() > MAX_SQUARES_PER_ROAD * roadCount) this.side *= 2;
    this.columns = Math.floor(width / this.side) + 1;
    this.rows = Math.floor(height / this.side) + 1;
    this.squares = bucketsOf(this.columns * this.rows, (add) => {
      for (let road = 0; road < roadCount; road++) {
        const [left, right] = [this.columnAt(boxes[4 * road]), this.columnAt(boxes[4 * road + 2])];
        for (let row = this.rowAt(boxes[4 * road + 1]); row <= this.rowAt(boxes[4 * road + 3]); row++) {
          for (let column = left; column <= right; column++) add(row * this.columns + column, road);
        }
      }
    });
  }

  /** Lists each road whose box meets the bounds, without repeats. */
  within({ min, max }: Bounds): number[] {
    const { boxes } = this;
    const { starts, items } = this.squares;
    const roads: number[] = [];
    const left = this.columnAt(min[0]);
    const right = this.columnAt(max[0]);
    const top = this.rowAt(min[1]);
    const bottom = this.rowAt(max[1]);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const square = row * this.columns + column;
        for (let item = starts[square]; item < starts[square + 1]; item++) {
          const at = 4 * items[item];
          if (boxes[at] > max[0] || boxes[at + 1] > max[1] || boxes[at + 2] < min[0] || boxes[at + 3] < min[1])
            continue;
          const isFirstColumn = column === left || column === this.columnAt(boxes[at]);
          if (isFirstColumn && (row === top || row === this.rowAt(boxes[at + 1]))) roads.push(items[item]);
        }
      }
    }
    return roads;
  }

  around(x: number, y: number, distance: number): number[] {
    return this.within({ min: [x - distance, y - distance], max: [x + distance, y + distance] });
  }

  private squaresCovered(): number {
    const { boxes, side } = this;
    let squares = 0;
    for (let at = 0; at < boxes.length; at += 4) {
      squares += ((boxes[at + 2] - boxes[at]) / side + 1) * ((boxes[at + 3] - boxes[at + 1]) / side + 1);
    }
    return squares;
  }

  private columnAt(x: number): number {
    return Math.min(Math.max(Math.floor((x - this.bounds.min[0]) / this.side), 0), this.columns - 1);
  }

  private rowAt(y: number): number {
    return Math.min(Math.max(Math.floor((y - this.bounds.min[1]) / this.side), 0), this.rows - 1);
  }
}

function emptyBoxes(count: number): Float64Array {
  return new Float64Array(4 * count).map((_, at) => (at & 2 ? -Infinity : Infinity));
}

function widen(boxes: Float64Array, box: number, x: number, y: number, margin: number): void {
  boxes[4 * box] = Math.min(boxes[4 * box], x - margin);
  boxes[4 * box + 1] = Math.min(boxes[4 * box + 1], y - margin);
  boxes[4 * box + 2] = Math.max(boxes[4 * box + 2], x + margin);
  boxes[4 * box + 3] = Math.max(boxes[4 * box + 3], y + margin);
}
