import { ChartBarBig, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAnswer } from '../../run/answer';
import { useWorld } from '../../run/store';
import { numberText } from '../../run/wording';
import { call } from '../../shell/bridge/call';
import { runCommand } from '../../shell/commands/registry';
import type { PanelProps } from '../../shell/frame/panels';
import { useWorkspace } from '../../shell/project/store';
import { Button, EmptyState } from '../../shell/ui/kit';
import { ModesReport } from './reports/modes-report';
import { Report } from './reports/report';
import { useCompare } from './store';

export function RunsPage({ visible }: PanelProps): ReactNode {
  const isPlanning = useWorkspace(({ kind }) => kind === 'planning');
  const revision = useWorld((state) => state.status?.revision);
  const counters = useAnswer(visible && isPlanning ? String(revision) : undefined, async () =>
    Object.entries(await call('world.counters')),
  );
  const result = useCompare(({ results }) => results.runs);
  return (
    <>
      {result?.form === 'levels' && <Report comparison={result.comparison} hasPath={result.hasPath} />}
      {result?.form === 'modes' && <ModesReport comparison={result.comparison} />}
      {!result && (counters || !isPlanning) && <NoComparison hasCounters={counters?.length !== 0} />}
      {counters && counters.length > 0 && (
        <ul className="compare-run selectable" aria-label="Counters of the run on show">
          <li className="muted">This run</li>
          {counters.map(([name, count]) => (
            <li key={name} title={count === null ? 'No level that has run can count this' : undefined}>
              {name} <strong>{count === null ? '?' : numberText(count)}</strong>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function NoComparison({ hasCounters }: { hasCounters: boolean }): ReactNode {
  if (hasCounters) {
    return (
      <EmptyState icon={ChartBarBig} title="Does the world behave the same when nobody looks?">
        Press Compare to run the same seeds in full detail and adaptively, and set their counters and costs side by
        side.
      </EmptyState>
    );
  }
  const action = (
    <Button icon={Plus} onClick={() => runCommand('compare.addCounter')}>
      Add a counter…
    </Button>
  );
  return (
    <EmptyState icon={ChartBarBig} title="Nothing is counted yet" action={action}>
      A counter counts what matters in your world, such as how often somebody steals. Without counters, only the costs
      are compared.
    </EmptyState>
  );
}
