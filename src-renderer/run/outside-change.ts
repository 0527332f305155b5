import {
  AlarmClock,
  Eye,
  Footprints,
  Hand,
  Hourglass,
  type LucideIcon,
  MessageSquareQuote,
  PenLine,
  Sparkles,
  UserMinus,
  UserPlus,
  Zap,
} from 'lucide-react';
import type { OutsideChange } from '../../src-main/engine/regions/planning/site/views';
import { worldTimeText } from './clock';
import { useWorld } from './store';

export const CHANGE_ICONS: Record<OutsideChange['kind'], LucideIcon> = {
  set: PenLine,
  reveal: MessageSquareQuote,
  spawn: UserPlus,
  retire: UserMinus,
  rule: AlarmClock,
  fade: Hourglass,
  jump: Zap,
  action: Hand,
  reaction: AlarmClock,
  supply: Eye,
};

export const CREATION_ICON = Sparkles;

export function iconOfChange({ kind, type, since }: OutsideChange): LucideIcon {
  if (since !== undefined) return Footprints;
  return type ? CREATION_ICON : CHANGE_ICONS[kind];
}

/** Whether the designer or the player made it, and not the project's own rules. */
export function isByHand({ kind, site }: OutsideChange): boolean {
  return kind !== 'rule' && kind !== 'reaction' && kind !== 'fade' && site === undefined;
}

export function outsideChangeText(change: OutsideChange): string {
  const { kind, name, type, site, action, effect, times, condition, heldAt = 0 } = change;
  if (change.since !== undefined) return `Walked: ${action}`;
  if (type) return `New ${type}: ${name}`;
  return {
    set: `Set ${effect}`,
    reveal: `Revealed: ${condition} at ${worldTimeText(heldAt)}`,
    spawn:
      site && site === useWorld.getState().status?.allSites?.chosen
        ? `${name} starts here`
        : `${name} arrives${site ? ` from ${site}` : ''}`,
    retire: `${name} leaves${site ? ` for ${site}` : ''}`,
    rule: `${name}${times ? ` (${times} times)` : ''}`,
    fade: `Faded: ${effect?.match(/\([^()]*\)/g)?.join(' ')}`,
    jump: 'Jump to another state',
    action: `At once: ${action}`,
    reaction: `${name}`,
    supply: `Supplied: ${effect}`,
  }[kind];
}
