import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { focusPanel } from '../shell/frame/layout';
import { Button, EmptyState } from '../shell/ui/kit';
import { useWorld } from './store';

/** What a panel of the running world shows until there is one. */
export function NoWorld({ icon }: { icon: LucideIcon }): ReactNode {
  const fault = useWorld((state) => state.fault);
  if (!fault) return <EmptyState icon={icon} title="Loading the world…" />;
  return (
    <EmptyState
      icon={icon}
      title="The world cannot run yet"
      action={<Button onClick={() => focusPanel('problems')}>Show the problems</Button>}
    >
      {fault}
    </EmptyState>
  );
}
