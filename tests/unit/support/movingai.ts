import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTextMap } from '../../../src-main/engine/regions/crowd/maps/text-map';
import { findPath } from '../../../src-main/engine/regions/crowd/routes/astar';
import { CrowdTerrain } from '../../../src-main/engine/regions/crowd/routes/terrain';

export const MOVING_AI = '../shared/movingai';
export const HAS_MOVING_AI = existsSync(MOVING_AI);

/** For each problem of the benchmark's scenario files, how far the length that A* finds is from the optimal one. */
export function movingAiErrors(): number[] {
  return readdirSync(MOVING_AI)
    .filter((file) => file.endsWith('.scen'))
    .flatMap((file) => {
      const lines = readFileSync(join(MOVING_AI, file), 'utf8').trim().split(/\r?\n/).slice(1);
      const terrain = new CrowdTerrain(readTextMap(readFileSync(join(MOVING_AI, lines[0].split('\t')[1]), 'utf8')));
      return lines.map((line) => {
        const [column, row, goalColumn, goalRow, optimal] = line.split('\t').slice(4).map(Number);
        const path = findPath(terrain, row * terrain.columns + column, [[goalColumn, goalRow, goalColumn, goalRow]]);
        return Math.abs((path?.length ?? Infinity) - optimal);
      });
    });
}
