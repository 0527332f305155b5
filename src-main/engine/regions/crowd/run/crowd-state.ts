import type { Notice, Point } from '../../map/views';
import type { CrowdModel, Group, Target } from '../model/model';
import type { Bodies } from '../motion/bodies';
import type { Ground } from './ground';
import type { People } from './people';
import type { Service } from './service';

/** What the parts of a `Crowd` (its entrances, ways and decisions) may use of the whole. */
export interface CrowdState {
  readonly ground: Ground;
  readonly model: CrowdModel;
  readonly seed: number;
  readonly people: People;
  readonly bodies: Bodies;
  readonly service: Service;
  readonly ticks: number;
  readonly time: number;
  groupOf(person: number): Group;
  targetOf(person: number): Target;
  positionOf(person: number): Point;
  enter(person: number, x: number, y: number): void;
  notify(notice: Notice): void;
}
