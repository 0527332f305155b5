import { GitBranchPlus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DeclaredWord } from '../../../src-main/engine/tools/language/forms/forms-model';
import { IconButton } from '../../shell/ui/kit';
import { DurationField, NumberField } from '../forms/fields';
import { END } from '../forms/list-guard';
import { Line, type Model, OrderButtons, SourceLink } from '../forms/parts';
import { PddlField } from '../forms/pddl-field';
import { change } from '../forms/store';
import { durationFieldText, entryOf } from '../forms/values';
import { ActionWeights } from './weights';

/** The row of one action, and one more for each of its weights under a condition. */
export function ActionRows({
  model: { settings },
  action,
  level,
}: {
  model: Model;
  action: DeclaredWord;
  level: number;
}): ReactNode {
  const { name, parameters, place, documentation } = action;
  const [added, setAdded] = useState<number>();
  // A coarser level may override the project's weights and durations, which then show as its defaults.
  const isFinest = level === settings.levels.length;
  const [base, own] = isFinest ? [[], settings] : [['levels', level - 1], settings.levels[level - 1]];
  const weights = new ActionWeights([...base, 'weights', name], entryOf(own.weights, name));
  const inherits = !isFinest && weights.cases.length === 0;
  const shared = new ActionWeights([], inherits ? entryOf(settings.weights, name) : undefined);
  const usualSeconds =
    (isFinest ? undefined : entryOf(settings.durations, name)) ?? settings.levels[level - 1].turnSeconds;
  const addCase = async (): Promise<void> => {
    if (await change(...weights.addCase(shared.usual ?? 1))) setAdded(weights.cases.length);
  };
  const listed = (key: 'keep' | 'notForAlibis', label: string): ReactNode => {
    const index = settings[key].indexOf(name);
    const edit = index < 0 ? { path: [key, END], value: name } : { path: [key, index] };
    return (
      <input type="checkbox" aria-label={label} title={label} checked={index >= 0} onChange={() => change(edit)} />
    );
  };
  return (
    <tbody>
      <tr>
        <th scope="row" title={documentation}>
          <SourceLink place={place}>{name}</SourceLink>
        </th>
        <td className="actions-weight">
          <NumberField
            label={`Weight of ${name}`}
            path={weights.usualPath}
            value={weights.usual}
            placeholder={shared.cases.length > 0 ? 'varies' : String(shared.usual ?? 1)}
            edits={(weight) => weights.setUsual(weight)}
          />
          <IconButton icon={GitBranchPlus} label={`Add a weight under a condition to ${name}`} onClick={addCase} />
        </td>
        <td>
          <DurationField
            label={`Duration of ${name}`}
            path={[...base, 'durations', name]}
            value={entryOf(own.durations, name)}
            placeholder={durationFieldText(usualSeconds)}
          />
        </td>
        <td className="actions-phrase">
          <PddlField
            isPhrase
            label={`Phrase of ${name}`}
            path={['phrases', name]}
            value={entryOf(settings.phrases, name)}
            placeholder={[name, ...parameters.map((parameter) => parameter.name)].join(' ')}
          />
        </td>
        <td className="actions-flag">{listed('keep', `Alibis must keep ${name}`)}</td>
        <td className="actions-flag">{listed('notForAlibis', `Alibis never invent ${name}`)}</td>
      </tr>
      {[...weights.cases.entries()].map(([index, { when, weight }]) => {
        const path = [...weights.path, index];
        const what = `weight ${index + 1} of ${name}`;
        return (
          <tr key={index}>
            <td />
            <td>
              <NumberField label={`Weight ${index + 1} of ${name}`} path={[...path, 'weight']} value={weight} />
            </td>
            <td colSpan={4}>
              <Line>
                <span className="muted">{index > 0 ? 'else when' : 'when'}</span>
                <PddlField
                  isRequired
                  label={`Condition of ${what}`}
                  path={[...path, 'when']}
                  value={when}
                  placeholder="a condition on its parameters"
                  autoFocus={index === added}
                />
                {weights.cases.length > 1 && (
                  <OrderButtons
                    what={what}
                    up={index > 0 ? index - 1 : undefined}
                    down={index < weights.cases.length - 1 ? index + 1 : undefined}
                    onMove={(moveTo) => change({ path, moveTo })}
                  />
                )}
                <IconButton
                  icon={Trash2}
                  label={`Remove ${what}`}
                  onClick={() => change(...weights.removeCase(index))}
                />
              </Line>
            </td>
          </tr>
        );
      })}
    </tbody>
  );
}
