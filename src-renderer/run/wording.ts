import type { ActionView, StateChange, TurnView } from '../../src-main/engine/regions/planning/site/views';

export const STATUS_TEXTS: Record<TurnView['status'], string> = {
  finest: 'At the finest level, so it needs no alibi',
  waiting: 'No alibi yet: it gets one when the level rises',
  explained: 'Has an alibi',
  near: 'Has a near alibi, with contradictions',
  covered: 'Explained by the alibi of a later turn',
  anchored: 'Anchored: given a finer state with no story of how',
  failed: 'Has no alibi',
};

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

export function numberText(value: number | null): string {
  return value === null ? 'undefined' : String(Number(value.toPrecision(10)));
}

export function changeText(change: StateChange): string {
  if (change.kind === 'number') return `${change.text} ${numberText(change.from)} → ${numberText(change.to)}`;
  return `${change.kind === 'added' ? '+' : '−'} ${change.text}`;
}

/** An action's objects without its agent, for where the lane already names that. */
export function objectsOf({ call, agent }: ActionView): string[] {
  const own = call.terms.indexOf(agent);
  return call.terms.filter((_, index) => index !== own);
}

/** World time as `12 s`, `3:05` or `2:03:05`. */
export function clockText(seconds: number, decimals = 0): string {
  const rounded = Number(seconds.toFixed(decimals));
  if (rounded < 60) return `${rounded.toFixed(decimals)} s`;
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, '0');
  const minutes = Math.floor(rounded / 60);
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${rest}`;
}

/** World seconds as `45 s`, `20 min` or `1 h 30 min`. */
export function durationText(seconds: number): string {
  if (seconds < 60) return `${Number(seconds.toPrecision(3))} s`;
  const whole = Math.round(seconds);
  const parts = { h: Math.floor(whole / 3600), min: Math.floor(whole / 60) % 60, s: whole % 60 };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count > 0 ? [`${count} ${unit}`] : []))
    .join(' ');
}

/** As `forced, takes 2 h`. Empty for a usual action. */
export function remarksOn({ told, seconds }: ActionView): string {
  return [told && 'forced', seconds && `takes ${durationText(seconds)}`].filter(Boolean).join(', ');
}
