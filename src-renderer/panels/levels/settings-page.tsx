import { Plus, Sparkles, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectSettings } from '../../../src-main/engine/project/settings/schema';
import type { Overview } from '../../../src-main/engine/tools/language/levels/overview';
import { runCommand } from '../../shell/commands/registry';
import { levelCss } from '../../shell/theme/theme';
import { Button, IconButton, LevelBadge } from '../../shell/ui/kit';
import { showError } from '../../shell/ui/toast';
import { changeSettings, openFile, type SettingChange } from '../../shell/workspace/edits';
import { RenewButton } from '../abstraction/stale-banner';
import { addLevel } from './add-level';
import { ChoiceRow, NamesSetting, NumberRow, Section } from './fields';
import { MapsSection } from './maps-section';

/** Takes a level out of the project, along with the settings that made no sense without it. Its file stays. */
function removeLevel(index: number, count: number): Promise<void> {
  const orphans = [
    ...(index === 0 ? [[1, 'observability']] : []),
    ...(index > 0 ? [[index - 1, 'macros']] : []),
    ...(index > 0 && index === count - 1 ? [[index - 1, 'projection']] : []),
  ];
  const removals = [...orphans, [index]].map(
    (path): SettingChange => ({ path: ['levels', ...path], value: undefined }),
  );
  return changeSettings(removals);
}

function LevelCard({
  index,
  levels,
  threshold,
  isStale,
}: {
  index: number;
  levels: ProjectSettings['levels'];
  threshold?: number;
  isStale: boolean;
}): ReactNode {
  const { domain, errands, derived } = levels[index];
  // An errand level is made from the finest level, which therefore has to stay.
  const isRemovable = levels.length > 1 && (index === 0 || !levels[0].errands);
  const number = index + 1;
  return (
    <fieldset className="levels-card" aria-label={`Level ${number}`} style={{ borderLeftColor: levelCss(number) }}>
      <div className="levels-line">
        <LevelBadge level={number} />
        <button
          type="button"
          className="levels-link truncate"
          title={`Open ${domain}`}
          onClick={() => openFile(domain)}
        >
          {domain}
        </button>
        {isRemovable && (
          <IconButton
            icon={Trash2}
            label={`Remove level ${number}, but keep its file`}
            onClick={() => removeLevel(index, levels.length).catch(showError)}
          />
        )}
      </div>
      {(errands ?? derived) && (
        <div className="levels-line levels-origin" data-stale={isStale}>
          {isStale && <TriangleAlert size={13} />}
          <span title={isStale ? 'What it was derived from has changed' : undefined}>
            {isStale ? 'Stale' : errands ? 'Derived errands' : 'Derived'}
          </span>
          {isStale && <RenewButton />}
        </div>
      )}
      {index > 0 && (
        <NumberRow
          path={['levels', index, 'observability']}
          label="Observability"
          step={0.05}
          placeholder={threshold?.toFixed(2)}
        />
      )}
      <NumberRow path={['levels', index, 'turnSeconds']} label="Turn seconds" step={0.5} />
    </fieldset>
  );
}

function AddLevelButton({ side }: { side: 'finer' | 'coarser' }): ReactNode {
  return (
    <Button variant="quiet" icon={Plus} onClick={() => addLevel(side).catch(showError)}>
      Add a {side} level
    </Button>
  );
}

export function SettingsPage({ overview, settings }: { overview: Overview; settings: ProjectSettings }): ReactNode {
  const { levels } = settings;
  const hasErrands = levels[0].errands !== undefined;
  return (
    <>
      <Section title="Levels">
        {levels.length === 1 && (
          <Button variant="quiet" icon={Sparkles} onClick={() => runCommand('abstraction.derive')}>
            Derive levels
          </Button>
        )}
        {!hasErrands && <AddLevelButton side="coarser" />}
        {levels.map(({ domain }, index) => (
          <LevelCard
            key={`${index} ${domain}`}
            index={index}
            levels={levels}
            threshold={overview.thresholds?.[index]}
            isStale={overview.stale.includes(index + 1)}
          />
        ))}
        {!hasErrands && <AddLevelButton side="finer" />}
      </Section>
      <MapsSection settings={settings} predicates={overview.predicates} />
      <Section title="Observer">
        <NumberRow path={['observer', 'weights', 'proximity']} label="Proximity weight" step={0.1} />
        <NumberRow path={['observer', 'weights', 'visibility']} label="Visibility weight" step={0.1} />
        <NumberRow path={['observer', 'proximityRange']} label="Range in metres" step={10} />
        <NumberRow path={['observer', 'hysteresis']} label="Hysteresis" step={0.01} />
      </Section>
      <Section title="Agents">
        <NamesSetting path={['agents']} label="Add a type that acts" names={overview.kinds} />
        <NumberRow path={['seed']} label="Random seed" />
      </Section>
      <Section title="Alibis">
        <ChoiceRow path={['refinement', 'search']} label="Search" />
        <NumberRow path={['refinement', 'depthCutoff']} label="Depth cutoff" placeholder="none" />
        <NumberRow path={['refinement', 'accuracy']} label="Accuracy" step={0.05} />
        <ChoiceRow path={['onFailure']} label="On failure" />
      </Section>
      <Section title="Extra facts in alibis">
        <NamesSetting path={['allowExtra']} label="Allow an extra predicate" names={overview.predicates} />
      </Section>
    </>
  );
}
