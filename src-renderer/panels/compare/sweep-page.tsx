import { ChartLine } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { NumericSetting } from '../../../src-main/engine/tools/compare/numeric-settings';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { Select, TextInput } from '../../shell/ui/inputs';
import { Button, EmptyState, Toolbar } from '../../shell/ui/kit';
import { SweepReport } from './reports/sweep-report';
import { sweepSetting, useCompare } from './store';

const USUAL_SETTINGS = ['aggregation.largest', 'observer.range', 'levels.1.observability'];

function choose({ name, value }: NumericSetting): void {
  const around = [0.25, 0.5, 1, 2].map((factor) => Number((factor * (value || 1)).toPrecision(3)));
  const values = Number.isInteger(value) && value >= 4 ? around.map(Math.round) : around;
  useCompare.setState({ axis: { setting: name, values: values.join(', ') } });
}

function useNumericSettings(): NumericSetting[] {
  const source = useWorkspace((state) => state.source);
  const [settings, setSettings] = useState<NumericSetting[]>([]);
  useEffect(() => {
    if (!source) return;
    const outdated = new AbortController();
    const show = (found: NumericSetting[]): void => {
      setSettings(found);
      const wanted = [useCompare.getState().axis?.setting, ...USUAL_SETTINGS];
      const [first] = [...wanted.flatMap((name) => found.filter((each) => each.name === name)), ...found];
      if (first && first.name !== wanted[0]) choose(first);
    };
    // While the project has errors the last list stays, and starting a sweep reports the error.
    call('compare.settings', { source }, { signal: outdated.signal }).then(show, () => {});
    return () => outdated.abort();
  }, [source]);
  return settings;
}

export function SweepPage(): ReactNode {
  const settings = useNumericSettings();
  const isCrowd = useWorkspace(({ kind }) => kind === 'crowd');
  const { axis, running, results } = useCompare();
  return (
    <>
      <Toolbar label="Sweep">
        <Select<string>
          label="Setting"
          className="compare-axis"
          value={axis?.setting ?? ''}
          options={settings.map(({ name }) => ({ value: name, label: name }))}
          onChange={(name) => settings.filter((each) => each.name === name).forEach(choose)}
        />
        <TextInput
          label="Values"
          className="compare-axis"
          value={axis?.values ?? ''}
          onChange={(values) => axis && useCompare.setState({ axis: { ...axis, values } })}
          onKeyDown={({ key }) => key === 'Enter' && sweepSetting()}
        />
        {isCrowd && (
          <>
            <Button
              title="Aggregates of 5 to 25, among 100 to 1,000 people"
              disabled={running !== undefined}
              onClick={() => sweepSetting(1)}
            >
              Sizes by population
            </Button>
            <Button
              title="Aggregates of 5 to 25 in this crowd, with aggregation's own cost"
              disabled={running !== undefined}
              onClick={() => sweepSetting(2)}
            >
              Aggregate sizes
            </Button>
          </>
        )}
      </Toolbar>
      {results.sweep?.form === 'sweep' ? (
        <SweepReport sweep={results.sweep.comparison} />
      ) : (
        <EmptyState icon={ChartLine} title="What does a setting cost, and what does it buy?">
          Choose a setting and its values, then press Sweep to compare adaptive with full at each.
        </EmptyState>
      )}
    </>
  );
}
