import type { Job } from '../../engine/base/job';
import type { SiteSimulation } from '../../engine/regions/planning/site/site-simulation';
import { ModelCache } from '../../engine/scene/models/read-model';
import { Presenter } from '../../engine/studio/presenter';
import { type KeptSession, Session } from '../../engine/studio/session';
import type { Input } from '../../engine/world/input-log';
import type { World } from '../../engine/world/world';
import type { Driver } from '../call';
import type { Attachment, GameAccess } from './attachment';

export interface StudioOptions {
  job: Job;
  /** The real clock, in milliseconds. */
  now?(): number;
  games?: GameAccess;
  /** What the last worker kept, given once. It `isSuspect` where taking it up may be what ended that worker. */
  takeKept?(): { state: KeptSession; isSuspect: boolean } | undefined;
}

/** What the window's calls work on. To the calls that a game also has, it is the driver of the run on show. */
export class Studio implements Driver {
  readonly session: Session;
  readonly presenter: Presenter;
  readonly modelCache = new ModelCache();
  /** The game that was last attached. */
  attachment: Attachment | undefined;
  /** The job of the call that began last. A call that waits for a game keeps it, since other calls come meanwhile. */
  callJob: Job;

  constructor(readonly options: StudioOptions) {
    this.session = new Session(options.job, options.now);
    this.callJob = options.job;
    this.presenter = new Presenter(this.session);
  }

  get world(): World {
    return this.session.world;
  }

  /** The chosen site of the run on show, to look at. */
  get simulation(): SiteSimulation {
    return this.session.turns.site.simulation;
  }

  apply(input: Input): unknown {
    return this.session.apply(input);
  }
}
