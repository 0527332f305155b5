import { hashOf, type TrialChanges } from '../state/trial';
import { doubled } from '../state/writes';
import type { MoveRoute } from './map-cache';

/** A state of a search, by how it differs from its parent. */
export class Node {
  /** The actions and the legs from the root to here. */
  readonly cost: number;
  readonly legs: number;
  /** Where the tree has its changes. A route has none until it has been followed. */
  isMade = false;
  firstChange = 0;
  lastChange = 0;
  /** It ends a whole route, so that the next thing to do is not another route. */
  isArrival = false;
  isDetour = false;
  /** The search expands the node of the least key first, and among equals the one that it found first. */
  key = 0.5;
  tieBreak = 0;

  constructor(
    readonly parent: Node | undefined,
    /** What leads here from the parent: one action or a route. */
    readonly leg: MoveRoute,
    /** The estimate of the actions still needed. */
    public distance: number,
  ) {
    this.cost = parent === undefined ? 0 : parent.cost + leg.length;
    this.legs = parent === undefined ? 0 : parent.legs + 1;
  }
}

/** The states that a search has made. One of them is on trial at a time, and another is reached by their common ancestor. */
export class SearchTree {
  /** Table, cell and value in a row. */
  private changes = new Float64Array(768);
  private used = 0;
  /** The nodes from the root to the one on trial, and the trial's depth after each. */
  private readonly path: Node[] = [];
  private readonly depths: number[] = [];
  private readonly descent: Node[] = [];
  /** By the hash of a state, the least cost at which it was reached. */
  private readonly costs = new Map<number, number>();
  private readonly seen = new Set<number>();

  constructor(private readonly trial: TrialChanges) {}

  /** Gives the root, which is the state as it stands. */
  begin(distance: number): Node {
    const root = new Node(undefined, [], distance);
    this.used = 0;
    root.isMade = true;
    this.stand(root);
    this.isNew(0, false);
    return root;
  }

  /** Takes back all that is on trial. */
  end(): void {
    this.trial.undoTo(this.depths[0]);
    this.cutPath(0);
    this.costs.clear();
    if (this.seen.size > 0) this.seen.clear();
  }

  /** Whether the state on trial has not been reached before or, unless `isOnce`, not as cheaply. */
  isNew(cost: number, isOnce: boolean): boolean {
    const known = this.costs.get(this.trial.hash);
    if (known !== undefined && (isOnce || known <= cost)) return false;
    this.costs.set(this.trial.hash, cost);
    return true;
  }

  /** Whether a node gives a fact or a number a value that none at its distance from the goal has given it. */
  isNovel({ firstChange, lastChange, distance }: Node): boolean {
    const { changes, seen } = this;
    const { size } = seen;
    for (let at = firstChange; at < lastChange; at += 3)
      seen.add(hashOf(changes[at] + 1024 * Math.ceil(distance), changes[at + 1], changes[at + 2]));
    return seen.size > size;
  }

  /** Gives a node the changes that are on trial from `depth` on. */
  make(node: Node, depth: number): void {
    node.isMade = true;
    node.firstChange = this.used;
    this.used += 3 * (this.trial.depth - depth);
    node.lastChange = this.used;
    while (this.used > this.changes.length) this.changes = doubled(this.changes);
    this.trial.copyChanges(depth, this.changes, node.firstChange);
  }

  /** Takes note that what is on trial is now this child of the node that was. */
  stand(node: Node): void {
    this.path.push(node);
    this.depths.push(this.trial.depth);
  }

  /** Puts a node's state on trial. */
  enter(node: Node): void {
    const { path, descent, trial, changes } = this;
    let ancestor = node;
    while (ancestor.legs >= path.length || path[ancestor.legs] !== ancestor) {
      descent.push(ancestor);
      ancestor = ancestor.parent as Node;
    }
    trial.undoTo(this.depths[ancestor.legs]);
    this.cutPath(ancestor.legs + 1);
    for (let next = descent.pop(); next !== undefined; next = descent.pop()) {
      for (let at = next.firstChange; at < next.lastChange; at += 3)
        trial.set(changes[at] | 0, changes[at + 1], changes[at + 2]);
      this.stand(next);
    }
  }

  private cutPath(length: number): void {
    while (this.path.length > length) {
      this.path.pop();
      this.depths.pop();
    }
  }
}
