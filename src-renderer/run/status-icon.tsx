import { Anchor, CircleCheck, CircleDashed, CircleX, Link2, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TurnView } from '../../src-main/engine/regions/planning/site/views';

const ICONS: Record<TurnView['status'], LucideIcon | undefined> = {
  finest: undefined,
  waiting: CircleDashed,
  explained: CircleCheck,
  near: TriangleAlert,
  covered: Link2,
  anchored: Anchor,
  failed: CircleX,
};

export function StatusIcon({ status, size = 12 }: { status: TurnView['status']; size?: number }): ReactNode {
  const Icon = ICONS[status];
  return Icon && <Icon size={size} aria-hidden />;
}
