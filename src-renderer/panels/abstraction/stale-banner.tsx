import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../../shell/commands/registry';
import { Banner, Button } from '../../shell/ui/kit';
import { useDiagnostics } from '../../shell/workspace/diagnostics';
import { proposing } from './proposals';

export function RenewButton(): ReactNode {
  const isRunning = proposing.use(({ progress }) => progress !== undefined);
  return (
    <Button icon={RefreshCw} disabled={isRunning} onClick={() => runCommand('abstraction.renew')}>
      Renew
    </Button>
  );
}

/** Shows a banner for as long as Problems warns of a stale level, and otherwise shows `children`. */
export function StaleBanner({ children = null }: { children?: ReactNode }): ReactNode {
  const count = useDiagnostics(({ diagnostics }) => diagnostics.filter(({ code }) => code === 'stale-level').length);
  if (count === 0) return children;
  return (
    <Banner tone="warning" actions={<RenewButton />}>
      The world has changed since {count === 1 ? 'a level was' : `${count} levels were`} derived from it.
    </Banner>
  );
}
