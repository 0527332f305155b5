import { callText, type Effect } from './model';

export type Update = Extract<Effect, { kind: 'numeric' }>;

/** Whether an update only adds or subtracts. The standard lets only such updates of one number happen together. */
export function isAdditive({ assignment }: Pick<Update, 'assignment'>): boolean {
  return assignment === 'increase' || assignment === 'decrease';
}

/** Finds the first update among simple effects that does not commute with an earlier one, and words the warning. */
export function updateClash(effects: readonly Effect[]): { update: Update; message: string } | undefined {
  const firsts = new Map<string, Update>();
  for (const update of effects) {
    if (update.kind !== 'numeric') continue;
    const number = callText(update.fluent);
    const first = firsts.get(number);
    if (!first) firsts.set(number, update);
    else if (!isAdditive(first) || !isAdditive(update)) {
      const both = `${number} is updated twice, by "${first.assignment}" and then "${update.assignment}"`;
      return { update, message: `${both}; other tools refuse two updates that do not commute` };
    }
  }
  return undefined;
}
