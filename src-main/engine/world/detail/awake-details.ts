import { contends } from './budgeting';
import type { RegionDetail } from './region-detail';

/**
 * The regions whose level may have to change. Any other is unobserved and runs at the level that it should, so it costs
 * nothing until an observer or an input wakes it.
 */
export class AwakeDetails {
  private current: readonly RegionDetail[];
  private readonly members: Set<RegionDetail>;
  private readonly ranks: Map<RegionDetail, number>;
  private isInOrder = true;

  constructor(all: readonly RegionDetail[]) {
    this.current = all;
    this.members = new Set(all);
    this.ranks = new Map(all.map((detail, rank) => [detail, rank]));
  }

  /** They are in the order of their regions. Later changes make another list. */
  get list(): readonly RegionDetail[] {
    const rankOf = (detail: RegionDetail): number => this.ranks.get(detail) ?? 0;
    if (!this.isInOrder) this.current = [...this.members].sort((first, second) => rankOf(first) - rankOf(second));
    this.isInOrder = true;
    return this.current;
  }

  add(detail: RegionDetail): void {
    this.isInOrder &&= this.members.has(detail);
    this.members.add(detail);
  }

  dropIdle(): void {
    for (const detail of this.list) if (isIdle(detail) && this.members.delete(detail)) this.isInOrder = false;
  }
}

function isIdle(detail: RegionDetail): boolean {
  const { level, levelSwitch } = detail;
  if (
    !detail.isSettled ||
    detail.foreseen !== level ||
    levelSwitch.hasFailed ||
    levelSwitch.owesAlibis ||
    levelSwitch.isSteered
  )
    return false;
  const isHeldBack = (detail.ceiling ?? detail.focusLimit ?? detail.awaited) !== undefined || detail.isPaused;
  return !isHeldBack && !contends(detail) && !detail.wantedFocus && !detail.takesFinestSteps;
}
