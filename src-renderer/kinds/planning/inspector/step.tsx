import type { ReactNode } from 'react';
import type { AlibiStepView } from '../../../../src-main/engine/regions/planning/site/views';
import { objectsOf, remarksOn } from '../../../run/wording';
import { revealPlace } from '../../../shell/workspace/edits';

/** Matches a bracket with what it holds, nested up to six deep. */
const PDDL = new RegExp(`(${'\\((?:[^()]|'.repeat(5)}\\([^()]*\\)${')*\\)'.repeat(5)})`);

/** Shows an action as a link to its declaration. `mark` is its number among the steps that the alibi added. */
export function Step({ step, mark }: { step: AlibiStepView; mark?: number }): ReactNode {
  const { place, text, sentence, call } = step;
  return (
    <button
      type="button"
      className="alibi-step"
      data-added={mark !== undefined}
      data-action={text}
      title={[text, step.reason, place && `Show in ${place.file}`].filter(Boolean).join('\n')}
      onClick={() => place && revealPlace(place)}
    >
      {mark !== undefined && <span className="alibi-mark">{mark}</span>}
      {sentence ?? [call.name, ...objectsOf(step)].join(' ')}
      {remarksOn(step) && <small className="alibi-remarks muted">{remarksOn(step)}</small>}
    </button>
  );
}

/** Shows a sentence with the PDDL in it set in the editor's font. */
export function Prose({ text }: { text: string }): ReactNode {
  const parts = text.split(PDDL);
  return parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
