import './compare.css';
import { ChartBarBig, Download, Play, Plus, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../bridge/call';
import { runCommand } from '../commands/registry';
import type { PanelProps } from '../frame/panels';
import { asSentence } from '../ui/attempt';
import { NumberInput } from '../ui/inputs';
import { Banner, Button, EmptyState, IconButton, Spacer, Toolbar } from '../ui/kit';
import { useWorkspace } from '../workspace/store';
import { useAnswer } from '../world/answer';
import { NoWorld } from '../world/no-world';
import { useWorld } from '../world/store';
import { durationText, numberText } from '../world/wording';
import { Report } from './report';
import { compareLevels, exportComparison, stopComparing, useCompare, usualSeconds } from './store';

const MOST_SEEDS = 1000;

export default function ComparePanel({ visible }: PanelProps): ReactNode {
  const hasWorld = useWorld((state) => state.world !== undefined);
  const revision = useWorld((state) => state.status?.revision);
  const counters = useAnswer(visible ? String(revision) : undefined, () => call('world.counters'));
  const { result, fault, running } = useCompare();
  const isStale = useWorkspace(({ source }) => result !== undefined && source !== result.source);
  if (!hasWorld) return <NoWorld icon={ChartBarBig} />;
  return (
    <>
      <Controls />
      {running && (
        <div className="compare-progress" role="status">
          <progress value={running.progress?.fraction} />
          <span className="muted truncate">{running.progress?.label ?? 'Starting'}</span>
        </div>
      )}
      {fault && <Banner tone="error">{asSentence(fault)}</Banner>}
      {isStale && !running && <Banner tone="info">The project has changed since this comparison.</Banner>}
      {result ? (
        <Report comparison={result.comparison} hasPath={result.hasPath} />
      ) : (
        counters && <NoComparison hasCounters={counters.length > 0} />
      )}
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

function Controls(): ReactNode {
  const usual = useWorld(usualSeconds);
  const { seconds = usual, seeds, running, result } = useCompare();
  return (
    <Toolbar label="Comparison">
      <Button
        variant={running ? 'plain' : 'primary'}
        className="compare-start"
        icon={running ? Square : Play}
        onClick={running ? stopComparing : compareLevels}
      >
        {running ? 'Stop' : 'Compare'}
      </Button>
      <span className="compare-setting">
        <NumberInput
          label="Seeds"
          className="compare-seeds"
          min={1}
          max={MOST_SEEDS}
          value={seeds}
          onChange={(count) => useCompare.setState({ seeds: Math.round(count) })}
        />
        runs of
        <NumberInput
          label="World seconds"
          min={1}
          value={seconds}
          onChange={(count) => useCompare.setState({ seconds: count })}
        />
        s{seconds >= 60 && ` (${durationText(seconds)})`}
      </span>
      <Spacer />
      <IconButton icon={Plus} label="Add a counter" onClick={() => runCommand('compare.addCounter')} />
      <IconButton
        icon={Download}
        label="Export as CSV"
        disabled={!result || running !== undefined}
        onClick={exportComparison}
      />
    </Toolbar>
  );
}

function NoComparison({ hasCounters }: { hasCounters: boolean }): ReactNode {
  if (hasCounters) {
    return (
      <EmptyState icon={ChartBarBig} title="Does the world behave the same when nobody looks?">
        Press Compare to run each level over many seeds, and set their counters and costs side by side.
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
      Name what matters under <code>"counters"</code> in alibi.json, as <code>{'"thefts": { "action": "steal" }'}</code>
      . Without counters, only the costs are compared.
    </EmptyState>
  );
}
