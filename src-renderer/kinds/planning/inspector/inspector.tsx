import type { InspectorKind } from '../../../panels/inspector/kind';
import { Section } from '../../../panels/inspector/parts';
import './inspector.css';
import { ChevronRight, Pause, Play, ScanSearch } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { StateChange, TurnDetail } from '../../../../src-main/engine/regions/planning/site/views';
import { projectScripts } from '../../../panels/plan/scripts';
import { ChangeList } from '../../../run/change-list';
import { worldTimeText } from '../../../run/clock';
import { pause, replayAlibi, selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { runCommand } from '../../../shell/commands/registry';
import { useWorkspace } from '../../../shell/project/store';
import { Button, EmptyState, LevelBadge } from '../../../shell/ui/kit';
import { useInspectedCity } from '../../city/inspector/inspected';
import { ForgottenPast } from './forgotten-past';
import { useInspectedTurn } from './inspected-turn';
import { OutsideChangeStory } from './outside-change';
import { Prose } from './step';
import { addedSteps } from './story';
import { TurnSteps } from './turn-steps';
import { Omissions, Overrun, Verdict } from './verdict';

const clearSelection = (): void => void selectTurn(undefined);

export default {
  useInspected(visible) {
    const forgotten = useWorld(({ isPastSelected, selectedTurnId, status }) =>
      isPastSelected && selectedTurnId === undefined ? status?.forgotten : undefined,
    );
    const isSelected = useWorld((state) => state.selectedTurnId !== undefined);
    const hasClock = useWorld((state) => state.world?.clock !== undefined);
    const path = useInspectedTurn(visible && !forgotten);
    const detail = path?.at(-1);
    const ofCity = useInspectedCity(visible);
    // Without a selected body, a recent alibi says more than the maps' counters do.
    if (ofCity && !isSelected && !forgotten && (ofCity.key !== undefined || !detail)) return ofCity;
    if (forgotten) {
      const label = 'Beyond the horizon';
      return {
        heading: {
          label,
          title: <strong>{label}</strong>,
          summary: `up to ${worldTimeText(forgotten.until)}`,
          onClear: clearSelection,
        },
        body: <ForgottenPast forgotten={forgotten} />,
      };
    }
    if (!path || !detail) return { body: <NothingToInspect /> };
    const { turn, alibi } = detail;
    const count = turn.alibi?.filter((finer) => !finer.change).length ?? 0;
    const extent = count > 0 ? `of ${counted(count, 'turn')}` : 'in which nobody acts';
    const hasAlibi = alibi && !turn.change && turn.status !== 'anchored';
    const summary = [
      hasClock && worldTimeText(turn.start),
      hasAlibi && `${isSelected ? 'An' : 'A recent'} alibi ${extent}`,
    ];
    return {
      key: turn.id,
      heading: {
        label: 'Inspected turn',
        title: <Breadcrumbs path={path} />,
        summary: summary.filter(Boolean).join(' · '),
        controls: Boolean(alibi?.turns.length) && !turn.change && <ReplayButton turnId={turn.id} />,
        onClear: isSelected ? clearSelection : undefined,
      },
      body: <TurnStory detail={detail} />,
    };
  },
} satisfies InspectorKind;

/** The turns whose alibis hold the inspected turn, and then that turn. */
function Breadcrumbs({ path }: { path: TurnDetail[] }): ReactNode {
  return path.map(({ turn, number }, index) => (
    <Fragment key={turn.id}>
      {index > 0 && <ChevronRight size={13} className="muted" />}
      <button
        type="button"
        className="alibi-crumb"
        aria-current={index === path.length - 1}
        onClick={() => selectTurn(turn.id)}
      >
        <LevelBadge level={turn.level} /> {turn.change ? 'Change' : `Turn ${number}`}
      </button>
    </Fragment>
  ));
}

function ReplayButton({ turnId }: { turnId: number }): ReactNode {
  const isReplaying = useWorld((state) => state.playing && state.replayingId === turnId);
  return (
    <Button
      icon={isReplaying ? Pause : Play}
      title="Replay the alibi in the preview"
      onClick={isReplaying ? pause : () => replayAlibi(turnId)}
    >
      Replay
    </Button>
  );
}

function TurnStory({ detail }: { detail: TurnDetail }): ReactNode {
  const { turn, steps, alibi, changes } = detail;
  const hasErrands = useWorld(({ world }) => world?.levels[turn.level - 1]?.isErrandLevel);
  const added = addedSteps([...steps, ...(alibi?.turns.flatMap((finer) => finer.steps) ?? [])]);
  return (
    <>
      <Verdict detail={detail} />
      <Overrun turn={turn} />
      {turn.change && <OutsideChangeStory change={turn.change} />}
      {!turn.change && <TurnSteps detail={detail} added={added} />}
      {added.length > 0 && (
        <Section title="Why">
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
        </Section>
      )}
      <Omissions detail={detail} />
      <Changes level={turn.level} changes={changes} />
      {alibi && !hasErrands && <Changes level={turn.level + 1} changes={alibi.changes} />}
    </>
  );
}

function Changes({ level, changes }: { level: number; changes: StateChange[] }): ReactNode {
  return (
    <Section
      title={
        <>
          Facts <LevelBadge level={level} />
        </>
      }
    >
      <ChangeList label={`Changes at level ${level}`} changes={changes} />
    </Section>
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
