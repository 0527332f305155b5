import type { SnapshotOf } from '../../../base/snapshot-of';
import { columnsOf, setColumns } from '../model/columns';
import { MAX_QUANTITIES } from '../model/schema';
import type { Crowd } from '../run/crowd';
import type { Alarms } from './alarms';
import type { Breakdowns } from './breakdowns';
import type { Tempers } from './tempers';

/** The motives. The index of a need is added to NEED, and that of an alarm to FLEEING. */
export const ERRAND = 0;
export const NEED = 1;
export const REPAIRING = NEED + MAX_QUANTITIES;
export const LEAVING = REPAIRING + 1;
export const FLEEING = LEAVING + 1;

/** A need gets no stronger beyond this level. */
const HIGHEST_NEED = 2;
/** The need that a person pursues counts so much more, so that two close ones do not take turns. */
const PERSISTENCE = 1.25;

/** Weighs each person's motives against each other. */
export class Motives {
  /** The motive that each person acts on. */
  readonly current: Uint8Array;
  /** The needs that a person has found no way to meet, as bits. */
  readonly unmet: Uint8Array;
  /** Whether a person has given up its errand for good. */
  readonly hasQuit: Uint8Array;

  constructor(
    private readonly crowd: Crowd,
    private readonly causes: { alarms: Alarms; breakdowns: Breakdowns; tempers: Tempers },
  ) {
    const { population } = crowd.model;
    this.current = new Uint8Array(population);
    this.unmet = new Uint8Array(population);
    this.hasQuit = new Uint8Array(population);
  }

  clear(person: number): void {
    this.current[person] = this.unmet[person] = this.hasQuit[person] = 0;
  }

  /** Returns a person's most pressing motive. A guest has none but the errand that its host gave it. */
  strongest(person: number): number {
    const { people, model, time } = this.crowd;
    const { alarms, breakdowns, tempers } = this.causes;
    const group = this.crowd.groupOf(person);
    if (group.index === model.guests?.index) return ERRAND;
    const { motives, repairs, mode } = group.settings;
    const { needs } = model.settings;
    let best = ERRAND;
    let most = motives?.errand ?? 1;
    for (let need = 0; motives && mode === 'planning' && need < needs.length; need++) {
      if (this.unmet[person] & (1 << need)) continue;
      const weight = (needs[need].weight ?? 1) * (this.current[person] === NEED + need ? PERSISTENCE : 1);
      const strength = weight * Math.min(people.needOf(person, need, time), HIGHEST_NEED);
      if (strength <= most) continue;
      best = NEED + need;
      most = strength;
    }
    if (repairs && breakdowns.jobOf(person)) best = REPAIRING;
    if (this.hasQuit[person] || tempers.stress[person] > most) best = LEAVING;
    for (let alarm = 0; alarm < alarms.until.length; alarm++) {
      const { urgency } = model.settings.alarms[alarm];
      if (urgency <= most || !alarms.alerts(alarm, person)) continue;
      if (this.current[person] !== FLEEING + alarm && !alarms.isNear(alarm, person)) continue;
      best = FLEEING + alarm;
      most = urgency;
    }
    return best;
  }

  snapshot() {
    return { columns: columnsOf(this) };
  }

  restore({ columns }: SnapshotOf<Motives>): void {
    setColumns(this, columns);
  }
}
