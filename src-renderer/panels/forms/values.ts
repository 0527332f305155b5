/** Reads what is typed into a field. Each reader throws an `Error` that says what it expected. */

/** The condition that always holds and the effect that does nothing. A field shows it as empty. */
export const NOTHING = '(and)';

const UNITS: Record<string, number> = { d: 86_400, h: 3600, m: 60, s: 1 };
const AMOUNT = /(\d+(?:\.\d*)?(?:e[-+]?\d+)?|\.\d+)\s*(days?|d|hours?|h|minutes?|mins?|m|seconds?|secs?|s)?\s*/gy;

export function readNumber(text: string): number {
  if (!Number.isFinite(Number(text))) throw new Error('expected a number, as 2 or 0.5');
  return Number(text);
}

/** Reads `90`, `15 min` or `1 h 30 min` as seconds. */
export function readDuration(text: string): number {
  const parts = [...text.trim().toLowerCase().matchAll(AMOUNT)];
  const isWhole = parts.map(([all]) => all).join('') === text.trim().toLowerCase();
  if (!isWhole || parts.length === 0 || (parts.length > 1 && parts.some(([, , unit]) => !unit)))
    throw new Error('expected a length of time, as 45 s, 15 min or 1 h 30 min');
  return parts.reduce((seconds, [, amount, unit = 's']) => seconds + Number(amount) * UNITS[unit[0]], 0);
}

/** Writes seconds so that `readDuration` gives them back exactly. */
export function durationFieldText(seconds: number): string {
  if (!Number.isSafeInteger(seconds) || seconds < 60) return `${seconds} s`;
  const parts = { h: Math.floor(seconds / 3600), min: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count > 0 ? [`${count} ${unit}`] : []))
    .join(' ');
}

/** Reads `6`, `6.30`, `0630` or `6:30 pm` as a time of day in the form of alibi.json. */
export function readTimeOfDay(text: string): string {
  const [, written, minutes = '00', seconds, half] =
    /^(\d\d?)(?:[:.]?([0-5]\d)(:[0-5]\d)?)?\s*(am|pm)?$/.exec(text.trim().toLowerCase()) ?? [];
  const hours = half ? (Number(written) % 12) + (half === 'pm' ? 12 : 0) : Number(written);
  const time = `${String(hours).padStart(2, '0')}:${minutes}${seconds ?? ''}`;
  if (!(hours < 24 || time === '24:00') || (half && Number(written) > 12))
    throw new Error('expected a time of day, as 06:30');
  return time;
}

/** Counts the parentheses that are left open. */
export function openParentheses(text: string): number {
  return text.split('(').length - text.split(')').length;
}

/** Supplies the parentheses that were left out around PDDL or at its end. */
export function readPddl(text: string): string {
  const opened = /^[(;]/.test(text) ? text : `(${text}`;
  return opened.includes(';') ? opened : opened + ')'.repeat(Math.max(openParentheses(opened), 0));
}

/** Returns `name`, with a number after it if it is taken. */
export function freeName(name: string, taken: readonly string[]): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} ${number}`;
  return free;
}

/** Looks a user's name up in a table of settings, where it may well be `constructor`. */
export function entryOf<Value>(table: Record<string, Value> | undefined, name: string): Value | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** The edit that gives a world a clock. */
export const NEW_CLOCK = { path: ['clock'], value: { start: '06:00' } };
