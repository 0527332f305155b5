import { ChevronRight, Pause, Play, ScanSearch, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { StateChange, TurnDetail } from '../../../../src-main/engine/regions/planning/site/views';
import { projectScripts } from '../../../panels/plan/scripts';
import { ChangeList } from '../../../run/change-list';
import { worldTimeText } from '../../../run/clock';
import { NoWorld } from '../../../run/no-world';
import { pause, replayAlibi, selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { runCommand } from '../../../shell/commands/registry';
import type { PanelProps } from '../../../shell/frame/panels';
import { useWorkspace } from '../../../shell/project/store';
import { Button, EmptyState, IconButton, LevelBadge, Spacer, Toolbar } from '../../../shell/ui/kit';
import { AlibiTable } from './alibi-table';
import { ErrandTable } from './errand-table';
import { ForgottenPast } from './forgotten-past';
import { useInspectedTurn } from './inspected-turn';
import { OutsideChangeStory } from './outside-change';
import { Prose } from './step';
import { addedSteps } from './story';
import { Overrun, Verdict } from './verdict';
import '../../../panels/inspector/inspector.css';

export default function InspectorPanel({ visible }: PanelProps): ReactNode {
  const hasWorld = useWorld((state) => state.world !== undefined);
  const forgotten = useWorld(({ isPastSelected, selectedTurnId, status }) =>
    isPastSelected && selectedTurnId === undefined ? status?.forgotten : undefined,
  );
  const path = useInspectedTurn(visible && !forgotten);
  const detail = path?.at(-1);
  const hasErrands = useWorld(({ world }) => world?.levels[(detail?.turn.level ?? 1) - 1]?.isErrandLevel);
  if (!hasWorld) return <NoWorld icon={ScanSearch} />;
  if (forgotten) return <ForgottenPast forgotten={forgotten} />;
  if (!path || !detail) return <NothingToInspect />;
  const { turn, steps, alibi, changes } = detail;
  const added = addedSteps([...steps, ...(alibi?.turns.flatMap((finer) => finer.steps) ?? [])]);
  return (
    <>
      <Heading path={path} detail={detail} />
      <div key={turn.id} className="alibi">
        <Verdict detail={detail} />
        <Overrun turn={turn} />
        {turn.change && <OutsideChangeStory change={turn.change} />}
        {!turn.change && (hasErrands ? <ErrandTable detail={detail} /> : <AlibiTable detail={detail} added={added} />)}
        {added.length > 0 && (
          <section>
            <h3>Why</h3>
            <ol className="alibi-reasons selectable" aria-label="Why each added step was needed">
              {added.map(({ number, reason }) => (
                <li key={number}>
                  <span className="alibi-mark">{number}</span>
                  <span>
                    <Prose text={reason} />
                  </span>
                </li>
              ))}
            </ol>
          </section>
        )}
        <Changes level={turn.level} changes={changes} />
        {alibi && !hasErrands && <Changes level={turn.level + 1} changes={alibi.changes} />}
      </div>
    </>
  );
}

function Heading({ path, detail: { turn, alibi } }: { path: TurnDetail[]; detail: TurnDetail }): ReactNode {
  const isSelected = useWorld((state) => state.selectedTurnId !== undefined);
  const hasClock = useWorld((state) => state.world?.clock !== undefined);
  const isReplaying = useWorld((state) => state.playing && state.replayingId === turn.id);
  return (
    <Toolbar label="Inspected turn">
      {path.map((each, index) => (
        <Fragment key={each.turn.id}>
          {index > 0 && <ChevronRight size={13} className="muted" />}
          <button
            type="button"
            className="alibi-crumb"
            aria-current={each.turn === turn}
            onClick={() => selectTurn(each.turn.id)}
          >
            <LevelBadge level={each.turn.level} /> {each.turn.change ? 'Change' : `Turn ${each.number}`}
          </button>
        </Fragment>
      ))}
      <span className="alibi-summary truncate muted">
        {[
          hasClock && worldTimeText(turn.start),
          alibi &&
            !turn.change &&
            turn.status !== 'anchored' &&
            `${isSelected ? 'An' : 'A recent'} alibi of ${counted(turn.alibi?.filter((finer) => !finer.change).length ?? 0, 'turn')}`,
        ]
          .filter(Boolean)
          .join(' · ')}
      </span>
      <Spacer />
      {Boolean(alibi?.turns.length) && !turn.change && (
        <Button
          icon={isReplaying ? Pause : Play}
          title="Replay the alibi in the preview"
          onClick={isReplaying ? pause : () => replayAlibi(turn.id)}
        >
          Replay
        </Button>
      )}
      {isSelected && <IconButton icon={X} label="Clear the selection" onClick={() => selectTurn(undefined)} />}
    </Toolbar>
  );
}

function Changes({ level, changes }: { level: number; changes: StateChange[] }): ReactNode {
  return (
    <section>
      <h3>
        Facts <LevelBadge level={level} />
      </h3>
      <ChangeList label={`Changes at level ${level}`} changes={changes} />
    </section>
  );
}

function NothingToInspect(): ReactNode {
  const hasLevels = useWorld((state) => (state.world?.levels.length ?? 0) > 1);
  const hasScript = useWorkspace(() => projectScripts().length > 0);
  if (!hasLevels) {
    return (
      <EmptyState icon={ScanSearch} title="Select a turn in the timeline">
        This world has one level, so its turns need no alibis. Analyse › Derive Levels finds cheaper ones.
      </EmptyState>
    );
  }
  const actions = (
    <>
      <Button onClick={() => runCommand('preview.flyToSite')}>Fly to the site</Button>
      {hasScript && <Button onClick={() => runCommand('script.play')}>Play a script</Button>}
    </>
  );
  return (
    <EmptyState icon={ScanSearch} title="No alibi to show yet" action={actions}>
      Play a few turns, then bring the observer closer. When the level rises, the story of what happened appears here.
    </EmptyState>
  );
}
