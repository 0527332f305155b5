import { FilterX, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { QueryAnswer } from '../../../src-main/engine/regions/planning/inspection/query';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { stretchText } from '../../run/clock';
import { seek, selectTurn } from '../../run/playback';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { useAttempts } from '../../shell/ui/attempt';
import { TextInput } from '../../shell/ui/inputs';
import { Button, EmptyState, IconButton, LevelBadge, Spacer } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { askThePast, clearAnswers, usePast } from './store';
import { TimeInput } from './time-input';

export function AskPage({ world }: { world: WorldView }): ReactNode {
  const { question, at, until, answered } = usePast();
  const { attempt, refusal, isBusy } = useAttempts();
  return (
    <>
      <form
        className="past-row"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(askThePast());
        }}
      >
        <TextInput
          label="Question"
          className="mono past-question"
          placeholder="(at ?who somewhere)"
          data-autofocus
          value={question}
          onChange={(text) => usePast.setState({ question: text })}
        />
        <span className="muted">{until.trim() ? 'from' : 'at'}</span>
        <TimeInput label="At" placeholder="any time" value={at} onChange={(text) => usePast.setState({ at: text })} />
        <TimeInput
          label="Until"
          placeholder="until…"
          value={until}
          onChange={(text) => usePast.setState({ until: text })}
        />
        <Button type="submit" variant="primary" disabled={!question.trim() || isBusy}>
          Ask
        </Button>
      </form>
      {refusal}
      {answered && <Answers />}
      {!answered && !refusal && (
        <EmptyState icon={History} title="Ask who, where or when">
          Write a condition with ?variables, and a time such as {world.clock ? '02:00' : '12'}. The past is refined as
          far as the question needs.
        </EmptyState>
      )}
    </>
  );
}

function showAnswer({ objects, turnId, from }: QueryAnswer): void {
  const { world, selectObject } = useWorld.getState();
  selectObject(objects.find((name) => world?.lanes.includes(name)) ?? objects.at(0));
  void (turnId === undefined ? seek(from) : selectTurn(turnId));
}

function Answers(): ReactNode {
  const answered = usePast((state) => state.answered);
  if (!answered) return null;
  const { answers, variables, total, level, from, to } = answered;
  const verdict = variables.length > 0 ? counted(total, 'answer') : total > 0 ? 'Yes' : 'No';
  return (
    <>
      <div className="past-row past-summary" role="status">
        <strong>{total === 0 && variables.length > 0 ? 'Nobody and nothing' : verdict}</strong>
        <span className="muted truncate">
          {stretchText(from, to)}
          {total > answers.length && `, of which the first ${answers.length} are shown`}
        </span>
        <LevelBadge level={level} />
        <Spacer />
        <IconButton icon={FilterX} label="Clear the answers and the timeline's filter" onClick={clearAnswers} />
      </div>
      <RowList
        label="Answers"
        rows={answers}
        keyOf={({ objects, from: start, turnId }) => `${objects.join(' ')} ${start} ${turnId}`}
        onActivate={showAnswer}
        render={(answer) => (
          <>
            <span className="truncate">
              {variables.map((variable, index) => (
                <span key={variable} className="past-binding">
                  <code>{variable}</code> {answer.objects[index]}
                </span>
              ))}
              {variables.length === 0 && 'It held'}
            </span>
            <Spacer />
            <span className="past-when">{stretchText(answer.from, answer.to)}</span>
          </>
        )}
      />
    </>
  );
}
