import { CircleX, Lightbulb, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Severity } from '../../../src-main/engine/pddl/diagnostic';

const LOOKS = {
  error: { Icon: CircleX, colour: 'var(--error)' },
  warning: { Icon: TriangleAlert, colour: 'var(--warning)' },
  hint: { Icon: Lightbulb, colour: 'var(--accent)' },
};

export function SeverityIcon({ severity, faint = false }: { severity: Severity; faint?: boolean }): ReactNode {
  const { Icon, colour } = LOOKS[severity];
  return <Icon size={13} role="img" aria-label={severity} style={faint ? undefined : { color: colour }} />;
}
