import { Equal, Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LevelDifference } from '../../../src-main/engine/tools/language/levels/diff';
import { summaryOf } from '../../shell/project/settings';
import { useWorkspace } from '../../shell/project/store';
import { Select } from '../../shell/ui/inputs';
import { Button, EmptyState } from '../../shell/ui/kit';
import { showError } from '../../shell/ui/toast';
import { revealPlace } from '../../shell/workspace/edits';
import { useLanguageAnswer } from '../language/client';
import { addLevel } from './add-level';
import { Section } from './fields';
import { useLevels } from './store';

const TITLES: [LevelDifference['kind'], string][] = [
  ['type', 'Types'],
  ['constant', 'Constants'],
  ['predicate', 'Predicates'],
  ['function', 'Functions'],
  ['rule', 'Rules'],
  ['action', 'Actions'],
];
const SIGNS = { added: '+', removed: '−', changed: '~' };
const PART_NAMES: Partial<Record<LevelDifference['kind'], string>> = {
  parameter: 'takes',
  condition: 'needs',
  effect: 'does',
};

function DifferenceRow({ difference }: { difference: LevelDifference }): ReactNode {
  const { change, kind, text, place, before, parts } = difference;
  return (
    <li>
      <button
        type="button"
        className="levels-difference"
        data-change={change}
        aria-label={`${change} ${kind} ${text}`}
        title={`${change} ${kind}: ${place.file}:${place.line}`}
        onClick={() => revealPlace(place)}
      >
        <span className="levels-sign">{SIGNS[change]}</span>
        {PART_NAMES[kind] && <span className="levels-part">{PART_NAMES[kind]}</span>}
        <span className="mono">{text}</span>
      </button>
      {before && !parts && (
        <button type="button" className="levels-difference muted" onClick={() => revealPlace(before.place)}>
          <span className="levels-sign" />
          <span className="levels-part">was</span>
          <span className="mono">{before.text}</span>
        </button>
      )}
      {parts && <DifferenceList differences={parts} />}
    </li>
  );
}

function DifferenceList({ differences }: { differences: LevelDifference[] }): ReactNode {
  return (
    <ul className="levels-differences">
      {differences.map((difference) => (
        <DifferenceRow key={`${difference.change} ${difference.kind} ${difference.text}`} difference={difference} />
      ))}
    </ul>
  );
}

export function DifferencesPage({ visible }: { visible: boolean }): ReactNode {
  const count = useWorkspace((state) => summaryOf(state).domains.length);
  const level = Math.max(
    1,
    Math.min(
      useLevels(({ compared }) => compared),
      count - 1,
    ),
  );
  const differences = useLanguageAnswer('diffLevels', { level }, visible);
  if (count < 2) {
    const action = <Button onClick={() => addLevel('finer').catch(showError)}>Add a finer level</Button>;
    return (
      <EmptyState icon={Layers} title="Only one level" action={action}>
        With two levels, this lists what the finer one adds.
      </EmptyState>
    );
  }
  const pairs = Array.from({ length: count - 1 }, (_, index) => ({
    value: index + 1,
    label: `From level ${index + 1} to level ${index + 2}`,
  }));
  return (
    <>
      <div className="levels-section">
        <Select
          label="Levels to compare"
          value={level}
          options={pairs}
          onChange={(compared) => useLevels.setState({ compared })}
        />
      </div>
      {differences?.length === 0 && (
        <EmptyState icon={Equal} title="They mean the same">
          Add detail to level {level + 1}, or take some from level {level}.
        </EmptyState>
      )}
      {TITLES.map(([kind, title]) => {
        const ofKind = differences?.filter((difference) => difference.kind === kind) ?? [];
        return (
          ofKind.length > 0 && (
            <Section key={kind} title={title}>
              <DifferenceList differences={ofKind} />
            </Section>
          )
        );
      })}
    </>
  );
}
