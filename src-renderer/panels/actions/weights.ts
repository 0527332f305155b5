import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import type { ProjectSettings } from '../../../src-main/engine/project/settings/schema';
import type { SettingEdit } from '../../../src-main/engine/tools/language/forms/settings-edits';
import { NOTHING } from '../forms/values';

type Written = ProjectSettings['weights'][string] | undefined;

/** The weights of one action as the table shows them: those under a condition, and the one that applies otherwise. */
export class ActionWeights {
  /** Entries after the first without a condition can never apply, and are left out. */
  readonly cases: { when: string; weight: number }[];
  readonly usual: number | undefined;

  constructor(
    readonly path: JsonPath,
    private readonly written: Written,
  ) {
    const entries = typeof written === 'number' ? [{ weight: written }] : (written ?? []);
    const plain = entries.findIndex(({ when }) => when === undefined);
    this.cases = entries
      .slice(0, plain < 0 ? undefined : plain)
      .map(({ when = NOTHING, weight }) => ({ when, weight }));
    this.usual = entries[plain]?.weight;
  }

  get usualPath(): JsonPath {
    return Array.isArray(this.written) ? [...this.path, this.cases.length, 'weight'] : this.path;
  }

  setUsual(weight: number | undefined): SettingEdit[] {
    const { path, cases } = this;
    if (cases.length === 0) return [{ path, value: weight }];
    return [weight === undefined ? { path: [...path, cases.length] } : { path: this.usualPath, value: weight }];
  }

  /** The new case has the usual weight, so it changes nothing until it is filled in. */
  addCase(fallback: number): SettingEdit[] {
    const { path, cases, usual, written } = this;
    const added = { when: NOTHING, weight: usual ?? fallback };
    if (Array.isArray(written)) return [{ path: [...path, cases.length], value: added, insert: true }];
    return [{ path, value: usual === undefined ? [added] : [added, { weight: usual }] }];
  }

  removeCase(index: number): SettingEdit[] {
    return [this.cases.length === 1 ? { path: this.path, value: this.usual } : { path: [...this.path, index] }];
  }
}
