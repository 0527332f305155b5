import { Course } from '../city/course';
import type { Lanes } from '../city/lanes';
import { RoadIndex } from '../city/road-index';
import type { CarRoute } from '../city/routes';
import type { StreetMap } from '../city/street-map';
import type { Driving } from './driving';
import type { TrafficSettings } from './schema';
import { TravelTimes } from './travel-times';

/** What the views need of a city, whichever model runs it. */
export interface City {
  settings: TrafficSettings;
  map: StreetMap;
  index: RoadIndex;
}

/** All that the runs of a city of stop signs share. What is slow to work out waits until it is asked for. */
export class Town {
  readonly map: StreetMap;
  readonly index: RoadIndex;
  private builtCourse: Course | undefined;
  private builtTravelTimes: TravelTimes | undefined;

  constructor(
    readonly settings: TrafficSettings,
    readonly driving: Driving,
    readonly lanes: Lanes,
    /** How many cars each lane takes. It is 0 for a lane that no car could both enter and leave. */
    readonly room: Int32Array,
    readonly routes: CarRoute[],
  ) {
    this.map = lanes.map;
    this.index = new RoadIndex(lanes.map);
  }

  get course(): Course {
    this.builtCourse ??= new Course(this.lanes, this.driving.length);
    return this.builtCourse;
  }

  get travelTimes(): TravelTimes {
    this.builtTravelTimes ??= new TravelTimes(this.lanes, this.course, this.driving);
    return this.builtTravelTimes;
  }
}
