import { FileCheck, FolderOpen, Route, Save, SlidersHorizontal, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWorld } from '../../run/store';
import { runCommand } from '../../shell/commands/registry';
import { Field, NumberInput, Select } from '../../shell/ui/inputs';
import { Button, IconButton, Spacer, Toolbar } from '../../shell/ui/kit';
import { activeFile, useTabs } from '../../shell/workspace/tabs';
import { findPlan, openPlan, savePlan, stopPlanning } from './planning';
import { type PlanPanelOptions, setOptions, usePlan } from './store';

const SEARCHES: { value: PlanPanelOptions['search']; label: string }[] = [
  { value: 'default', label: 'Any plan' },
  { value: 'optimal', label: 'Optimal' },
  { value: 'greedy', label: 'Greedy' },
  { value: 'astar', label: 'A*' },
  { value: 'weighted-astar', label: 'Weighted A*' },
  { value: 'breadth-first', label: 'Breadth-first' },
];
const HEURISTICS: { value: PlanPanelOptions['heuristic']; label: string }[] = [
  { value: 'ff', label: 'FF' },
  { value: 'hadd', label: 'h-add' },
  { value: 'hmax', label: 'h-max' },
  { value: 'lmcut', label: 'LM-cut' },
  { value: 'goal-count', label: 'Goal count' },
  { value: 'blind', label: 'Blind' },
];

export function PlanToolbar(): ReactNode {
  const { search, heuristic, level, seconds, megabytes } = usePlan((state) => state.options);
  const isRunning = usePlan((state) => state.running !== undefined);
  const hasPlan = usePlan((state) => state.result?.report.status === 'valid');
  const levels = useWorld((state) => state.world?.levels) ?? [];
  const file = useTabs(activeFile);
  const [showsLimits, setShowsLimits] = useState(false);
  return (
    <>
      <Toolbar label="Planning">
        <Button
          variant={isRunning ? 'danger' : 'primary'}
          icon={isRunning ? Square : Route}
          onClick={isRunning ? stopPlanning : findPlan}
        >
          {isRunning ? 'Stop' : 'Plan'}
        </Button>
        {levels.length > 1 && (
          <Select
            label="Level to plan at"
            value={Math.min(level ?? levels.length, levels.length)}
            options={levels.map(({ number }) => ({ value: number, label: `Level ${number}` }))}
            onChange={(level) => setOptions({ level })}
          />
        )}
        <Select label="Search" value={search} options={SEARCHES} onChange={(search) => setOptions({ search })} />
        {(search === 'greedy' || search.endsWith('astar')) && (
          <Select
            label="Heuristic"
            value={heuristic}
            options={HEURISTICS}
            onChange={(heuristic) => setOptions({ heuristic })}
          />
        )}
        <IconButton
          icon={SlidersHorizontal}
          label="Limits"
          pressed={showsLimits}
          onClick={() => setShowsLimits(!showsLimits)}
        />
        <Spacer />
        {file && /\.plan$/i.test(file) && (
          <IconButton icon={FileCheck} label={`Validate ${file}`} onClick={() => runCommand('plan.validate')} />
        )}
        <IconButton icon={FolderOpen} label="Open and validate a plan" onClick={openPlan} />
        <IconButton icon={Save} label="Save the plan" disabled={!hasPlan} onClick={savePlan} />
      </Toolbar>
      {showsLimits && (
        <div className="plan-limits">
          <Field label="Time limit (s)">
            <NumberInput label="Time limit" min={1} value={seconds} onChange={(seconds) => setOptions({ seconds })} />
          </Field>
          <Field label="Memory limit (MB)">
            <NumberInput
              label="Memory limit"
              min={1}
              max={8192}
              value={megabytes}
              onChange={(megabytes) => setOptions({ megabytes })}
            />
          </Field>
        </div>
      )}
    </>
  );
}
