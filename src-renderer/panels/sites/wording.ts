import type { SitesStatus } from '../../../src-main/engine/studio/sites/views';

/** Writes a cost with two significant figures. */
export function costText(cost: number): string {
  return cost >= 100 ? cost.toFixed(0) : Number(cost.toPrecision(2)).toLocaleString('en', { maximumFractionDigits: 6 });
}

export function totalCost({ sites, mapsCost = 0 }: SitesStatus): number {
  return sites.reduce((sum, { cost }) => sum + cost, mapsCost);
}

export const COST_UNIT = 'Milliseconds of computing for each world second';
