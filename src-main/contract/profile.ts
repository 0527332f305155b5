import type { ProjectSource } from '../engine/project/source/source';
import type { Profile, ProfileRequest } from '../engine/tools/profile/profile';
import type { DayRequest, TypicalDay } from '../engine/tools/profile/typical-day';

/** Runs of a planning world that are made to be looked into. They leave the run on show alone, and report `interim` results. */
export interface ProfileArea {
  /** Once stopped, it gives the profile of what has run. */
  run(args: { source: ProjectSource } & ProfileRequest): Profile;
  /** It gives nothing while the project has errors. */
  day(args: { source: ProjectSource } & DayRequest): TypicalDay | undefined;
}

declare module './contract' {
  interface Areas {
    profile: ProfileArea;
  }
}
