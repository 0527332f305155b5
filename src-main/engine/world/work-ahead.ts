import type { DetailChooser, Surroundings } from './detail/detail-chooser';
import type { RegionDetail } from './detail/region-detail';

/** The steps of a region with so many agents are spread over the frames that they last. */
const MANY_AGENTS = 100;
/** A coarse step is run in at least about so many pieces. */
const PIECES = 16;

/** Does each frame's share of the steps under way in a sliced world, so that the frame in which they end is not long. */
export class WorkAhead {
  /** The regions take turns at catching up. This one is next. */
  private next = 0;

  constructor(private readonly world: Surroundings & { detail: DetailChooser }) {}

  /** Call it at the end of a frame of so many world seconds. */
  afterFrame(seconds: number): void {
    const { all, awake } = this.world.detail;
    if (seconds <= 0) return;
    for (let left = all.length, share = PIECES * all.length * seconds; left > 0 && share > 0; left--) {
      const { region, levelSwitch } = all[this.next++ % all.length];
      if (levelSwitch.agentCount >= MANY_AGENTS) this.world.catchUp(region);
      share -= this.world.definition.longestStep;
    }
    for (const detail of awake) if (detail.takesFinestSteps) this.think(detail, seconds);
  }

  private think({ region, levelSwitch }: RegionDetail, seconds: number): void {
    if (levelSwitch.agentCount < MANY_AGENTS) return;
    const share = Math.min(seconds / Math.max(region.stepEnd - this.world.time, seconds), 1);
    let left: number | undefined;
    levelSwitch.thinkAhead?.((waiting) => {
      left = (left ?? Math.ceil(share * waiting)) - 1;
      return left < 0;
    });
  }
}
