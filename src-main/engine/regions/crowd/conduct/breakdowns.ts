import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { columnsOf, setColumns } from '../model/columns';
import type { Target } from '../model/model';
import { NOBODY } from '../motion/bodies';
import type { Crowd } from '../run/crowd';
import { ABSENT, QUEUING, WALKING } from '../run/people';
import type { TurningPoints } from './turning-points';

/** Keeps the draws of breakdowns apart from those of people. */
const STREAM = -7;

/** Breaks and repairs the cells of stations. All arrays are indexed by target. */
export class Breakdowns {
  readonly counts: Uint32Array;
  /** The time at which a cell works again: 0 while it works, and Infinity until its repair begins. */
  private readonly mendedAt: Float64Array;
  /** The person who has been sent to repair it. */
  private readonly repairers: Int32Array;
  /** The services that it has ended. The nth one breaks it in every run of a seed. */
  private readonly services: Uint32Array;
  /** Whether a cell has broken or been repaired since people last took note. */
  hasChanged = false;
  readonly breakable: Target[];

  constructor(
    private readonly crowd: Crowd,
    private readonly turningPoints: TurningPoints,
  ) {
    const { targets } = crowd.model;
    this.counts = new Uint32Array(targets.length);
    this.mendedAt = new Float64Array(targets.length);
    this.repairers = new Int32Array(targets.length).fill(NOBODY);
    this.services = new Uint32Array(targets.length);
    this.breakable = targets.filter(({ station }) => station?.settings.breaks);
  }

  isBroken({ index }: Target): boolean {
    return this.mendedAt[index] > 0;
  }

  /** The cell that a person has been sent to repair. */
  jobOf(person: number): Target | undefined {
    return this.breakable.find(({ index }) => this.repairers[index] === person);
  }

  wear(target: Target): void {
    const chance = target.station?.settings.breaks?.chance;
    if (chance && new Random(this.crowd.seed, STREAM, target.index, this.services[target.index]++).next() < chance)
      this.break(target);
  }

  /** A station that no group repairs is repaired out of sight, from the moment that it breaks. */
  break(target: Target): void {
    if (this.isBroken(target)) return;
    const isStaffed = this.crowd.model.groups.some(({ settings }) => settings.repairs?.includes(target.name));
    this.mendedAt[target.index] = isStaffed ? Infinity : this.endOfRepair(target);
    this.counts[target.index]++;
    this.hasChanged = true;
  }

  mend(target: Target): void {
    this.mendedAt[target.index] = 0;
    this.repairers[target.index] = NOBODY;
    this.hasChanged = true;
  }

  /** Sends for repairers, and begins and ends repairs. `isAtLiberty` tells who has nothing more pressing to do. */
  review(isAtLiberty: (person: number) => boolean): void {
    const { people, service, time } = this.crowd;
    for (const target of this.breakable) {
      const { index } = target;
      if (!this.isBroken(target)) continue;
      const repairer = this.repairers[index];
      if (this.mendedAt[index] <= time + 1e-9) {
        if (repairer !== NOBODY) this.turningPoints.note(repairer, 'has repaired', index);
        this.mend(target);
      } else if (repairer === NOBODY) {
        if (this.mendedAt[index] === Infinity) this.repairers[index] = this.nearestRepairer(target, isAtLiberty);
      } else if (people.activity[repairer] === ABSENT || !isAtLiberty(repairer)) {
        this.repairers[index] = NOBODY;
        this.mendedAt[index] = Infinity;
      } else if (
        this.mendedAt[index] === Infinity &&
        people.activity[repairer] === QUEUING &&
        people.target[repairer] === index
      ) {
        service.putFirst(index, repairer, people.ticket);
        this.mendedAt[index] = this.endOfRepair(target);
      }
    }
  }

  snapshot() {
    return { columns: columnsOf(this), hasChanged: this.hasChanged };
  }

  restore({ columns, hasChanged }: SnapshotOf<Breakdowns>): void {
    setColumns(this, columns);
    this.hasChanged = hasChanged;
  }

  private endOfRepair({ station }: Target): number {
    return this.crowd.time + (station?.settings.breaks?.seconds ?? 0);
  }

  private nearestRepairer(target: Target, isAtLiberty: (person: number) => boolean): number {
    const { crowd } = this;
    const { environment, people } = crowd;
    let [nearest, least] = [NOBODY, Infinity];
    for (const group of environment.model.groups) {
      if (!group.settings.repairs?.includes(target.name)) continue;
      const { lengths } = environment.plans.routes.fieldTo(group, target);
      for (let person = group.firstPerson; person < group.firstPerson + group.settings.agents; person++) {
        if (people.activity[person] !== WALKING || !isAtLiberty(person) || this.jobOf(person)) continue;
        const cells = lengths[environment.cellAt(...crowd.positionOf(person))];
        if (cells < least) [nearest, least] = [person, cells];
      }
    }
    return nearest;
  }
}
