import { hypot } from '../../../base/maths';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { columnsOf, setColumns } from '../model/columns';
import type { AlarmSettings } from '../model/conduct-schema';
import type { Crowd } from '../run/crowd';
import type { Breakdowns } from './breakdowns';
import type { Tempers } from './tempers';

/** Sets off the alarms of a run. One that has sounded waits until its cause has gone and come back. */
export class Alarms {
  /** For each alarm, the time until which it sounds, and how often it has. */
  readonly until: Float64Array;
  readonly soundings: Uint32Array;
  /** For each alarm, the causes that held when it was last checked, as bits. */
  private readonly causes: Uint8Array;
  private readonly settings: AlarmSettings[];

  constructor(private readonly crowd: Crowd) {
    this.settings = crowd.model.settings.alarms;
    this.until = new Float64Array(this.settings.length);
    this.soundings = new Uint32Array(this.settings.length);
    this.causes = new Uint8Array(this.settings.length);
  }

  sounds(alarm: number): boolean {
    return this.crowd.time + 1e-9 < this.until[alarm];
  }

  soundsAny(names: string[] | undefined): boolean {
    return !!names && this.settings.some(({ name }, alarm) => this.sounds(alarm) && names.includes(name));
  }

  /** Makes an alarm sound for some seconds from now. With 0, it falls silent. */
  sound(alarm: number, seconds = this.settings[alarm].seconds): void {
    if (seconds > 0 && !this.sounds(alarm)) this.soundings[alarm]++;
    this.until[alarm] = this.crowd.time + seconds;
  }

  check(breakdowns: Breakdowns, tempers: Tempers): void {
    const { model, service, time } = this.crowd;
    for (const [alarm, { when }] of this.settings.entries()) {
      const { broken, queuing, stressed } = when;
      const causes = [
        when.time !== undefined && time + 1e-9 >= when.time,
        !!broken && model.targets.some((target) => target.name === broken && breakdowns.isBroken(target)),
        !!queuing && model.targets.some(({ index }) => service.queueAt(index).length >= queuing),
        !!stressed && tempers.countStressed() >= stressed,
      ].reduce((bits, holds, index) => bits | (+holds << index), 0);
      if (causes & ~this.causes[alarm] && !this.sounds(alarm)) this.sound(alarm);
      this.causes[alarm] = causes;
    }
  }

  /** Nobody enters who would have to flee at once. */
  holdEntrances(): void {
    const { model, entrances, time } = this.crowd;
    for (const [alarm, { at }] of this.settings.entries()) {
      if (at || !this.sounds(alarm)) continue;
      for (const { index } of model.groups) {
        if (this.concerns(alarm, index)) entrances.holdUntil(index, time + model.settings.stepSeconds);
      }
    }
  }

  /** Whether an alarm sounds for a person's group. It need not be near. */
  alerts(alarm: number, person: number): boolean {
    return this.sounds(alarm) && this.concerns(alarm, this.crowd.people.group[person]);
  }

  isNear(alarm: number, person: number): boolean {
    const { at, radius } = this.settings[alarm];
    if (!at) return true;
    const { cellSize } = this.crowd.environment;
    const [x, y] = this.crowd.positionOf(person);
    return hypot((at[0] + 0.5) * cellSize - x, (at[1] + 0.5) * cellSize - y) <= radius;
  }

  snapshot() {
    return { columns: columnsOf(this) };
  }

  restore({ columns }: SnapshotOf<Alarms>): void {
    setColumns(this, columns);
  }

  private concerns(alarm: number, group: number): boolean {
    const { groups, urgency } = this.settings[alarm];
    const { name, motives } = this.crowd.model.groups[group].settings;
    return urgency > (motives?.errand ?? 1) && (!groups || groups.includes(name));
  }
}
