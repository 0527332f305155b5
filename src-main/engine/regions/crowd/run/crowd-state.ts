import type { Notice } from '../../map/views';
import type { Point } from '../../observer';
import type { CrowdGroup, CrowdModel, Target } from '../model/model';
import type { CrowdBodies } from '../motion/bodies';
import type { CrowdEnvironment } from './environment';
import type { People } from './people';
import type { Service } from './service';

/** What the parts of a `Crowd` (its entrances, navigation and decisions) may use of the whole. */
export interface CrowdState {
  readonly environment: CrowdEnvironment;
  readonly model: CrowdModel;
  readonly seed: number;
  readonly people: People;
  readonly bodies: CrowdBodies;
  readonly service: Service;
  readonly host: { spotOf(person: number): Point } | undefined;
  readonly ticks: number;
  readonly time: number;
  groupOf(person: number): CrowdGroup;
  targetOf(person: number): Target;
  positionOf(person: number): Point;
  enter(person: number, x: number, y: number): void;
  notify(notice: Notice): void;
}
