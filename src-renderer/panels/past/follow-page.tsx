import { Footprints, ZoomIn } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { useAnswer } from '../../run/answer';
import { dayAt, worldTimeText } from '../../run/clock';
import { selectTurn } from '../../run/playback';
import { useWorld } from '../../run/store';
import { durationText } from '../../run/wording';
import { call } from '../../shell/bridge/call';
import { useAttempts } from '../../shell/ui/attempt';
import { Select } from '../../shell/ui/inputs';
import { Button, EmptyState, LevelBadge, Spacer } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { refinePast } from './store';

const MOST_DOINGS = 2000;
const WHOLE_RUN = 0;

/** Tells what one agent did, in sentences. The agent is the selection that all panels share. */
export function FollowPage({ world, visible }: { world: WorldView; visible: boolean }): ReactNode {
  const agents = [...new Set(world.levels.flatMap((level) => level.agents))];
  const agent = useWorld(({ selectedObject }) => agents.find((name) => name === selectedObject));
  const isAbsent = useWorld(({ status }) => agent !== undefined && status?.absent.includes(agent));
  const selectObject = useWorld((state) => state.selectObject);
  const revision = useWorld((state) => state.status?.revision);
  const days = useWorld(({ status }) => (world.clock ? dayAt(status?.time ?? 0, world.clock) : 0));
  const [chosenDay, setDay] = useState(WHOLE_RUN);
  const { attempt, refusal, isBusy } = useAttempts();
  const day = chosenDay <= days ? chosenDay : WHOLE_RUN;
  const stretch =
    day === WHOLE_RUN ? { from: '0', to: 'now' } : { from: `day ${day} 00:00`, to: `day ${day + 1} 00:00` };
  const answer = useAnswer(agent && visible ? `${agent} ${day} ${revision}` : undefined, () =>
    call('world.doings', { agent: agent ?? '', ...stretch, limit: MOST_DOINGS }),
  );
  const dayOptions = Array.from({ length: days + 1 }, (_, value) => ({
    value,
    label: value ? `Day ${value}` : 'The whole run',
  }));
  return (
    <>
      <div className="past-row">
        <Select
          label="Agent to follow"
          data-autofocus
          value={agent ?? ''}
          options={[{ value: '', label: 'Choose an agent' }, ...agents.map((value) => ({ value, label: value }))]}
          onChange={(name) => selectObject(name || undefined)}
        />
        {days > 0 && <Select<number> label="Day" value={day} options={dayOptions} onChange={setDay} />}
        {agent && answer && answer.total > MOST_DOINGS && (
          <span className="muted truncate">The latest {MOST_DOINGS}</span>
        )}
        <Spacer />
        <Button
          icon={ZoomIn}
          title="Find the alibis of this stretch, down to the finest level"
          disabled={!agent || !answer || answer.isFinest || isBusy}
          onClick={() => attempt(refinePast(stretch.to))}
        >
          Tell it in full
        </Button>
      </div>
      {refusal}
      {!agent && (
        <EmptyState icon={Footprints} title="Nobody is followed">
          Choose an agent here, in the timeline or in the preview.
        </EmptyState>
      )}
      {agent && answer?.total === 0 && (
        <EmptyState title={`Nothing is known of ${agent} then`}>
          {isAbsent
            ? `${agent} is not in the world now. Choose another day or agent.`
            : answer.isFinest
              ? 'Play the world further, or choose another agent.'
              : 'Tell it in full, to see what a finer level makes of it.'}
        </EmptyState>
      )}
      {agent && answer && answer.total > 0 && (
        <RowList
          label={`What ${agent} did`}
          rows={answer.doings}
          keyOf={({ turnId, text }) => `${turnId} ${text}`}
          onActivate={({ turnId }) => selectTurn(turnId)}
          rowProps={({ text }) => ({ title: text })}
          render={({ time, level, sentence, text, seconds }) => (
            <>
              <span className="past-when">{worldTimeText(time)}</span>
              <LevelBadge level={level} />
              <span className={sentence ? 'truncate' : 'truncate mono'}>{sentence ?? text}</span>
              {seconds && <span className="past-when">for {durationText(seconds)}</span>}
            </>
          )}
        />
      )}
    </>
  );
}
