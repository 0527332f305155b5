import type { Place } from '../../diagnostic';
import type { LineIndex, Span } from '../../syntax/line-index';

/** An index of a large problem costs as much as several hundred scans, and most readings need only a few look-ups. */
const MOST_SCANS = 100;

/** Remembers where the nodes of a model were written. It keeps only offsets, so the syntax tree need not stay in memory. */
export class NodeSpans {
  private readonly nodes: object[] = [];
  /** The start and the end of each node. */
  private readonly offsets: number[] = [];
  private indexes: Map<object, number> | undefined;
  private lookUps = 0;

  add(node: object, { start, end }: Span): void {
    this.indexes?.set(node, this.nodes.length);
    this.nodes.push(node);
    this.offsets.push(start, end);
  }

  of(node: object): Span | undefined {
    if (++this.lookUps > MOST_SCANS) this.indexes ??= new Map(this.nodes.map((known, index) => [known, index]));
    const index = this.indexes ? (this.indexes.get(node) ?? -1) : this.nodes.lastIndexOf(node);
    return index < 0 ? undefined : { start: this.offsets[2 * index], end: this.offsets[2 * index + 1] };
  }

  locator(lines: LineIndex): (node: object) => Place | undefined {
    return (node) => {
      const span = this.of(node);
      return span && lines.place(span);
    };
  }
}
