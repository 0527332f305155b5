import { hashOf, type TrialChanges } from '../state/trial';
import { doubled } from '../state/writes';
import type { MoveRoute } from './map-cache';

/** A state of a search, stored as its differences from its parent. */
export class Node {
  /** The number of actions, and of legs, from the root to this node. */
  readonly cost: number;
  readonly legs: number;
  /** True once the tree holds the node's changes. A route has none until it has been followed. */
  isMade = false;
  firstChange = 0;
  lastChange = 0;
  /** True if the node ends a whole route, so that the next step should not be another route. */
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

/**
 * The states that a search has generated. One of them at a time is applied to the machine as a trial. To reach another,
 * the tree undoes changes back to their common ancestor.
 */
export class SearchTree {
  /** A flat list of table, cell and value. */
  private changes = new Float64Array(768);
  private used = 0;
  /** The nodes from the root to the one on trial, and the trial's depth after each. */
  private readonly path: Node[] = [];
  private readonly depths: number[] = [];
  private readonly descent: Node[] = [];
  /** The least cost at which each state was reached, keyed by the state's hash. */
  private readonly costs = new Map<number, number>();
  private readonly seen = new Set<number>();

  constructor(private readonly trial: TrialChanges) {}

  /** Starts a search and returns its root, which is the present state. */
  begin(distance: number): Node {
    const root = new Node(undefined, [], distance);
    this.used = 0;
    root.isMade = true;
    this.stand(root);
    this.isNew(0, false);
    return root;
  }

  /** Undoes all trial changes. */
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

  /** Stores the trial changes from `depth` on as the node's own. */
  make(node: Node, depth: number): void {
    node.isMade = true;
    node.firstChange = this.used;
    this.used += 3 * (this.trial.depth - depth);
    node.lastChange = this.used;
    while (this.used > this.changes.length) this.changes = doubled(this.changes);
    this.trial.copyChanges(depth, this.changes, node.firstChange);
  }

  /** Records that the state on trial is now this node, which is a child of the previous one. */
  stand(node: Node): void {
    this.path.push(node);
    this.depths.push(this.trial.depth);
  }

  /** Applies a node's state to the machine as a trial. */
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
