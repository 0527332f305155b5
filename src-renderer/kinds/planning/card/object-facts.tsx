import type { ReactNode } from 'react';
import type { ObjectStart } from '../../../../src-main/engine/tools/language/start/object-start';
import { useLanguageAnswer } from '../../../panels/language/client';
import { useAnswer } from '../../../run/answer';
import { type CardSide, useCard } from '../../../run/card';
import { worldTimeText } from '../../../run/clock';
import { changeWorld } from '../../../run/directing';
import { useWorld } from '../../../run/store';
import { call } from '../../../shell/bridge/call';
import { LevelBadge } from '../../../shell/ui/kit';
import { Segments } from '../../../shell/ui/segments';
import { asSentence } from '../../../shell/ui/wording';
import { revealPlace } from '../../../shell/workspace/edits';
import { editStart } from '../preview/building/start-edits';
import { FactSheet } from './fact-sheet';
import { type CardChange, effectOf } from './statements';

const SIDES: { value: CardSide; label: string }[] = [
  { value: 'start', label: 'At the start' },
  { value: 'now', label: 'In this run' },
];
/** The search finds every name that contains this one, so its limit is far above what a card lists. */
const MOST_SEARCHED = 20_000;

/** An object's facts and numbers, as the project starts them or as the run has them. */
export function ObjectFacts({ name, type }: { name: string; type?: string }): ReactNode {
  const side = useCard((state) => state.side);
  const site = useWorld((state) => state.site);
  const answer = useLanguageAnswer('objectStart', { site, name, type }, true);
  const start = answer && !('refusal' in answer) ? answer : undefined;
  return (
    <section className="card-facts" aria-label="Facts and numbers" data-side={side}>
      <Segments
        label="What to show and edit"
        value={side}
        options={SIDES}
        onChange={(next) => useCard.setState({ side: next })}
      />
      {side === 'now' && <FactsNow name={name} start={start} />}
      {side === 'start' && start && <FactsAtStart name={name} start={start} />}
      {side === 'start' && answer && 'refusal' in answer && <p className="card-note">{asSentence(answer.refusal)}</p>}
    </section>
  );
}

function FactsAtStart({ name, start }: { name: string; start: ObjectStart }): ReactNode {
  const { file, declaration, sites, facts, values, traits, choices } = start;
  if (!declaration) {
    return (
      <p className="card-note">
        {file} does not declare {name}, so it has no start to edit here.
      </p>
    );
  }
  const edit = async ({ add = [], remove = [], set = [] }: CardChange): Promise<void> => {
    const refusal = await editStart({ kind: 'state', name, add, remove, set });
    if (refusal) throw new Error(refusal);
  };
  return (
    <>
      <p className="card-note">
        Edits change{' '}
        <button type="button" className="card-link" onClick={() => revealPlace(declaration)}>
          {file}
        </button>
        {sites > 1 && `, which ${sites} sites share,`} and start the run again.
      </p>
      <FactSheet
        name={name}
        statements={[...facts, ...values.map(({ fluent, value }) => ({ ...fluent, value }))]}
        traits={traits}
        choices={choices}
        onChange={edit}
      />
    </>
  );
}

function FactsNow({ name, start }: { name: string; start?: ObjectStart }): ReactNode {
  const version = useWorld(({ status }) => `${status?.revision} ${status?.level}`);
  const end = useWorld((state) => state.end);
  const levels = useWorld((state) => state.world?.levels.length ?? 1);
  const view = useAnswer(`${name} ${version}`, () =>
    call('world.factsAt', { moment: 'now', search: name, limit: MOST_SEARCHED }),
  );
  if (!view) return null;
  const rows = view.rows.filter(({ terms }) => terms.includes(name));
  const traits = start?.traits.filter((trait) => trait.levels.includes(view.level)) ?? [];
  return (
    <>
      <p className="card-note">
        Edits change only this run, at {worldTimeText(end)}.{' '}
        {levels > 1 && (
          <>
            This is what <LevelBadge level={view.level} /> knows.
          </>
        )}
      </p>
      <FactSheet
        name={name}
        statements={rows.map((row) => ({ ...row, isDerived: row.kind === 'derived' }))}
        traits={traits}
        choices={start?.choices ?? []}
        onChange={(change) => changeWorld({ kind: 'set', effect: effectOf(change) })}
      />
    </>
  );
}
