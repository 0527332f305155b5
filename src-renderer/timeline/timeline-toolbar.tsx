import {
  ArrowRightToLine,
  ListTree,
  MessageCircleQuestion,
  Pause,
  Play,
  RotateCcw,
  ScanLine,
  StepBack,
  StepForward,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { WorldView } from '../../src-main/engine/worlds/views';
import { runCommand } from '../commands/registry';
import { NumberInput, Select } from '../ui/inputs';
import { Divider, IconButton, Spacer, Toolbar } from '../ui/kit';
import { worldTimeText } from '../world/clock';
import { proposeTurn, SPEEDS, setSpeed, stepBack, stepForward, togglePlay } from '../world/playback';
import { pinLevel, restart, switchBranch } from '../world/run';
import { useWorld } from '../world/store';
import { counted } from '../world/wording';
import { setFollowing, toggleAllFolds, useTimeline, zoomToFit } from './store';

const SPEED_OPTIONS = SPEEDS.map((value) => ({ value, label: `${value}×` }));
const UNPINNED = 0;

export function TimelineToolbar({ world }: { world: WorldView }): ReactNode {
  const playing = useWorld((state) => state.playing);
  const speed = useWorld((state) => state.speed);
  return (
    <Toolbar label="Playback">
      <IconButton icon={StepBack} label="Step back" onClick={stepBack} />
      <IconButton
        className="timeline-play"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        onClick={togglePlay}
      />
      <IconButton icon={StepForward} label="Step forward" onClick={stepForward} />
      <IconButton icon={MessageCircleQuestion} label="Propose a turn, to accept or deny" onClick={proposeTurn} />
      <Select label="Speed" value={speed} options={SPEED_OPTIONS} onChange={setSpeed} />
      <Clock />
      <Spacer />
      <RunControls world={world} />
      <Divider />
      <ViewControls />
    </Toolbar>
  );
}

function Clock(): ReactNode {
  const time = useWorld((state) => worldTimeText(state.time, 1));
  const turns = useWorld((state) => state.status?.turnCount ?? 0);
  return (
    <span className="timeline-clock truncate" data-testid="clock" data-turns={turns}>
      {time} <span className="muted">· {counted(turns, 'turn')}</span>
    </span>
  );
}

function RunControls({ world }: { world: WorldView }): ReactNode {
  const pinned = useWorld((state) => state.status?.pinnedLevel);
  const branches = useWorld((state) => state.branches);
  const branchId = useWorld((state) => state.branchId);
  const levels = world.levels.map(({ number }) => ({ value: number, label: `Hold level ${number}` }));
  return (
    <>
      {branches.length > 1 && (
        <Select
          label="Branch"
          className="timeline-branch"
          value={branchId}
          options={branches.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={switchBranch}
        />
      )}
      {levels.length > 1 && (
        <Select
          label="What decides the level"
          value={pinned ?? UNPINNED}
          options={[{ value: UNPINNED, label: 'By observer' }, ...levels]}
          onChange={(level) => pinLevel(level === UNPINNED ? undefined : level)}
        />
      )}
      <span className="timeline-seed" title="Another seed starts another run">
        Seed
        <NumberInput
          label="Seed"
          min={0}
          max={2 ** 32 - 1}
          value={world.seed}
          onChange={(seed) => restart(Math.round(seed))}
        />
      </span>
      <IconButton icon={RotateCcw} label="Restart the run" onClick={() => restart()} />
    </>
  );
}

function ViewControls(): ReactNode {
  const isFollowing = useTimeline((state) => state.isFollowing);
  const unfolded = useTimeline((state) => state.folds.byDefault === 'unfolded');
  return (
    <>
      <IconButton icon={ListTree} label="Unfold alibis" pressed={unfolded} onClick={toggleAllFolds} />
      <IconButton
        icon={ArrowRightToLine}
        label="Follow the playhead"
        pressed={isFollowing}
        onClick={() => setFollowing(!isFollowing)}
      />
      <IconButton
        className="timeline-zoom"
        icon={ZoomOut}
        label="Zoom out"
        onClick={() => runCommand('timeline.zoomOut')}
      />
      <IconButton
        className="timeline-zoom"
        icon={ZoomIn}
        label="Zoom in"
        onClick={() => runCommand('timeline.zoomIn')}
      />
      <IconButton icon={ScanLine} label="Show the whole history" onClick={zoomToFit} />
    </>
  );
}
