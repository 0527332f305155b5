import './compare.css';
import { ChartBarBig, Download, Play, Plus, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import { durationText } from '../../run/wording';
import { runCommand } from '../../shell/commands/registry';
import type { PanelProps } from '../../shell/frame/panels';
import { useWorkspace } from '../../shell/project/store';
import { NumberInput } from '../../shell/ui/inputs';
import { Banner, Button, IconButton, Spacer, Toolbar } from '../../shell/ui/kit';
import { ProgressRow } from '../../shell/ui/measuring';
import { Segments } from '../../shell/ui/segments';
import { asSentence } from '../../shell/ui/wording';
import { OperatorsPage } from './operators-page';
import { RunsPage } from './runs-page';
import {
  type ComparePage,
  compareRuns,
  exportable,
  exportComparison,
  searchOperators,
  showPage,
  stopComparing,
  sweepSetting,
  useCompare,
  usualSeconds,
  usualSeeds,
} from './store';
import { SweepPage } from './sweep-page';

const MOST_SEEDS = 1000;

const PAGES: { value: ComparePage; label: string }[] = [
  { value: 'runs', label: 'Runs' },
  { value: 'sweep', label: 'By setting' },
  { value: 'operators', label: 'Operators' },
];

const STARTS: Record<ComparePage, { verb: string; start(): Promise<void> }> = {
  runs: { verb: 'Compare', start: compareRuns },
  sweep: { verb: 'Sweep', start: sweepSetting },
  operators: { verb: 'Search', start: searchOperators },
};

export default function ComparePanel({ visible }: PanelProps): ReactNode {
  const hasWorld = useWorld((state) => state.world !== undefined);
  const kind = useWorkspace((state) => state.kind);
  const { page, results, sources, fault, running } = useCompare();
  const isStale = useWorkspace(({ source }) => page in sources && source !== sources[page]);
  const isPartial = (page === 'operators' ? results[page] : results[page]?.comparison)?.stopped;
  if (kind === 'planning' && !hasWorld) return <NoWorld icon={ChartBarBig} />;
  return (
    <>
      <Controls />
      {running && <ProgressRow progress={running.progress} />}
      {fault && <Banner tone="error">{asSentence(fault)}</Banner>}
      {isStale && !running && <Banner tone="info">The project has changed since this comparison.</Banner>}
      {isPartial && !running && <Banner tone="info">Stopped early. These are the runs that had ended.</Banner>}
      {page === 'runs' && <RunsPage visible={visible} />}
      {page === 'sweep' && <SweepPage />}
      {page === 'operators' && <OperatorsPage />}
    </>
  );
}

function Controls(): ReactNode {
  const usual = useWorld(usualSeconds);
  const kind = useWorkspace((state) => state.kind);
  const state = useCompare();
  const { page, seconds = usual, seeds = usualSeeds(), running } = state;
  const pages = PAGES.filter(({ value }) => value !== 'operators' || kind === 'crowd');
  return (
    <Toolbar label="Comparison">
      <Segments label="What to compare" value={page} options={pages} onChange={showPage} />
      <Button
        variant={running ? 'plain' : 'primary'}
        className="compare-start"
        icon={running ? Square : Play}
        onClick={() => (running ? stopComparing() : STARTS[page].start())}
      >
        {running ? 'Stop' : STARTS[page].verb}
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
      {kind === 'planning' && (
        <IconButton icon={Plus} label="Add a counter" onClick={() => runCommand('compare.addCounter')} />
      )}
      <IconButton icon={Download} label="Export as CSV" disabled={!exportable(state)} onClick={exportComparison} />
    </Toolbar>
  );
}
