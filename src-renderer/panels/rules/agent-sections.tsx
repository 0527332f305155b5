import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../shell/ui/kit';
import { NumberField } from '../forms/fields';
import { END } from '../forms/list-guard';
import { AddSelect, Line, type Model, RemoveButton, Section } from '../forms/parts';
import { PddlField } from '../forms/pddl-field';
import { change } from '../forms/store';
import { NamePicker } from '../levels/fields';

const NEW_POOL = { size: 5 };

function Chips({ setting, names }: { setting: string; names: string[] }): ReactNode {
  return [...new Set(names)].map((name) => (
    <span key={name} className="forms-chip mono">
      {name}
      <IconButton
        icon={X}
        label={`Remove ${name} from ${setting}`}
        onClick={() => change({ path: [setting, names.indexOf(name)] })}
      />
    </span>
  ));
}

export function AgentsSection({ model }: { model: Model }): ReactNode {
  const { agents, controlled } = model.settings;
  return (
    <Section title="Agents" about="The engine moves every agent but the controlled ones, which are the game's.">
      <Line lead="Types that act">
        <Chips setting="agents" names={agents} />
        <AddSelect
          label="Add a type"
          names={model.kinds.filter((name) => !agents.includes(name))}
          onPick={(value) => change({ path: ['agents', END], value })}
        />
      </Line>
      <Line lead="Controlled">
        <Chips setting="controlled" names={controlled} />
        <NamePicker
          label="Add an agent"
          names={model.agents.filter((name) => !controlled.includes(name))}
          onPick={(value) => change({ path: ['controlled', END], value })}
        />
      </Line>
    </Section>
  );
}

export function PoolsSection({ model: { settings, types, agentKinds } }: { model: Model }): ReactNode {
  const free = types
    .map(({ name }) => name)
    .filter((type) => agentKinds.some(({ name }) => name === type) && !Object.hasOwn(settings.pools, type));
  const add = (type: string) => change({ path: ['pools', type], value: NEW_POOL });
  return (
    <Section
      title="Pools"
      about="Agents who are absent until they are spawned."
      action={<AddSelect label="Add a pool" names={free} onPick={add} />}
    >
      {Object.entries(settings.pools).map(([type, { size, start }]) => (
        <Line key={type} lead={<span className="mono">{type}</span>}>
          <NumberField label={`Size of the pool of ${type}`} path={['pools', type, 'size']} value={size} />
          <span className="muted">who start with</span>
          <PddlField
            label={`Start of a ${type}`}
            path={['pools', type, 'start']}
            value={start}
            placeholder="an effect on ?self"
          />
          <RemoveButton what={`the pool of ${type}`} path={['pools', type]} />
        </Line>
      ))}
    </Section>
  );
}

export function WitnessesSection({ model: { settings } }: { model: Model }): ReactNode {
  return (
    <Section title="Witnesses" about="When ?witness sees ?actor, for testimonies. It does not change the run.">
      <Line lead="In sight">
        <PddlField
          label="In sight"
          path={['witnesses', 'sight']}
          value={settings.witnesses?.sight}
          placeholder="when they are in the same place or area"
        />
      </Line>
      <Line lead="Only when">
        <PddlField
          label="A witness sees only when"
          path={['witnesses', 'when']}
          value={settings.witnesses?.when}
          placeholder="always"
        />
      </Line>
    </Section>
  );
}
