import type { FrameRequest, Point, SpatialFrame, Story, Viewpoint } from '../../map/views';
import type { Outcome } from '../../region';
import type { Crowd } from './crowd';

export const LEVELS = ['Aggregate', 'Shared mind', 'Individual'];
export const INDIVIDUAL = 3;

/** Lets something else move people, whose minds go on in the crowd. A run at full detail has none. */
export interface CrowdHooks {
  /** Once for each step, before anything else. */
  beforeTick(viewpoint: Viewpoint | undefined): void;
  /** Around every reading or writing of a person's needs and resources, and every change of its target. */
  beforeMindChanges(person: number): void;
  afterMindChanges(person: number): void;
  /** Of a person without a body. */
  positionOf(person: number): Point;
  /** Of a person who has just entered, with a body and a first target. */
  entered?(person: number): void;
  /** These get what the crowd itself knows, and add to it. */
  frame(own: SpatialFrame, request: FrameRequest): SpatialFrame;
  /** `own` is absent for an id that no person has. */
  story(id: number, own: Story | undefined): Story | undefined;
  census(): number[];
  outcome(own: Outcome): Outcome;
  fork(crowd: Crowd): CrowdHooks;
}
