import { type ReactNode, useState } from 'react';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { showPanel } from '../../../shell/frame/layout';
import { Dialog, showDialog } from '../../../shell/ui/dialog';
import { Checkbox, Field, NumberInput, Select } from '../../../shell/ui/inputs';
import { Button } from '../../../shell/ui/kit';
import { actingAgent } from '../model/acting';
import { generateGraph } from '../model/generating';
import { type GraphSettings, useGraph } from '../model/store';
import { loadProject } from '../model/worker-link';
import { AgentSelect } from './agent-select';
import { LevelSelect } from './level-select';
import './generate-dialog.css';

const MOST_STATES = 5_000_000;
const USUAL_DEPTH = 3;
const STARTS = [
  { value: 'initial', label: 'The initial state' },
  { value: 'current', label: 'The current state' },
] as const;
const WINDOW_SIZES = [100, 500, 2000].map((value) => ({ value, label: counted(value, 'state') }));

interface FormProps {
  settings: GraphSettings;
  level: number;
  change(changes: Partial<GraphSettings>): void;
}

export async function askToGenerate(): Promise<void> {
  showPanel('graph');
  // A failure is ignored here, because generating reports it. The dialog lists the actions as soon as the worker is
  // free.
  loadProject().catch(() => {});
  const settings = await showDialog<GraphSettings>((close) => <GenerateDialog close={close} />);
  if (settings) await generateGraph(settings);
}

function GenerateDialog({ close }: { close(settings?: GraphSettings): void }): ReactNode {
  const [settings, setSettings] = useState(useGraph.getState().settings);
  const running = useWorld((state) => state.pose?.level ?? 1);
  const levelCount = useWorld((state) => state.world?.levels.length ?? 1);
  const level = settings.from === 'current' ? running : Math.min(levelCount, settings.level ?? running);
  const form = {
    settings,
    level,
    change: (changes: Partial<GraphSettings>) => setSettings((old) => ({ ...old, ...changes })),
  };
  const actions = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button type="submit" variant="primary" data-autofocus>
        Generate
      </Button>
    </>
  );
  return (
    <Dialog
      title="Generate a state graph"
      onClose={() => close()}
      onSubmit={() => close({ ...settings, level })}
      actions={actions}
    >
      <div className="graph-form">
        <ExtentFields {...form} />
        <ActionFields {...form} />
      </div>
    </Dialog>
  );
}

function ExtentFields({ settings, level, change }: FormProps): ReactNode {
  const { from, depth, maxStates, windowSize } = settings;
  return (
    <>
      <Field label="Start from">
        <Select label="Start from" value={from} options={STARTS} onChange={(value) => change({ from: value })} />
      </Field>
      <LevelSelect value={level} disabled={from === 'current'} onChange={(value) => change({ level: value })} />
      <div className="ui-field">
        <Checkbox
          label="Stop at a depth"
          checked={depth !== undefined}
          onChange={(on) => change({ depth: on ? USUAL_DEPTH : undefined })}
        />
        <NumberInput
          label="Depth"
          min={0}
          value={depth}
          disabled={depth === undefined}
          onChange={(value) => change({ depth: Math.round(value) })}
        />
      </div>
      <Field label="Most states" hint="A million states take 100 to 200 MB.">
        <NumberInput
          label="Most states"
          min={1}
          max={MOST_STATES}
          value={maxStates}
          onChange={(value) => change({ maxStates: Math.round(value) })}
        />
      </Field>
      <Field label="Show at first" hint="Finding, expanding and patterns bring the others into view.">
        <Select
          label="Show at first"
          value={windowSize}
          options={WINDOW_SIZES}
          onChange={(value) => change({ windowSize: value })}
        />
      </Field>
    </>
  );
}

function ActionFields({ settings: { tree, agent, oneAgent, ignore }, level, change }: FormProps): ReactNode {
  const acting = actingAgent(agent, level);
  const declared = useGraph((state) => state.levels.at(level - 1));
  const setIgnored = (name: string, isIgnored: boolean): void =>
    change({ ignore: isIgnored ? [...ignore, name] : ignore.filter((other) => other !== name) });
  return (
    <>
      <Field label="Who acts" hint="The others are held still.">
        <AgentSelect level={level} agent={acting} onChange={(value) => change({ agent: value })} />
      </Field>
      <Checkbox label="As a tree, in which paths never meet" checked={tree} onChange={(on) => change({ tree: on })} />
      <Checkbox
        label="Only one agent of each type acts"
        checked={oneAgent && acting === undefined}
        disabled={declared?.hasAgents === false || acting !== undefined}
        onChange={(on) => change({ oneAgent: on })}
      />
      <fieldset className="graph-ignored">
        <legend className="muted">Ignore these actions</legend>
        {declared?.actions.map(({ name }) => (
          <Checkbox key={name} label={name} checked={ignore.includes(name)} onChange={(on) => setIgnored(name, on)} />
        ))}
      </fieldset>
    </>
  );
}
