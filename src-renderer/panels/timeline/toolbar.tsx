import { setSpeed } from '../../run/playback';
import { restart, switchBranch } from '../../run/run';
import { useWorld } from '../../run/store';
import { Divider, Spacer, Toolbar } from '../../shell/ui/kit';
import type { TimelineKind } from './kind';
import { useTimeAxis } from './time-axis';
import './toolbar.css';
import {
  ArrowRightToLine,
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
import { SPEEDS } from '../../run/playback';
import { runCommand } from '../../shell/commands/registry';
import { NumberInput, Select } from '../../shell/ui/inputs';
import { IconButton } from '../../shell/ui/kit';

const SPEED_OPTIONS = SPEEDS.map((value) => ({ value, label: `${value}×` }));

export function TimelineToolbar({ kind }: { kind: TimelineKind }): ReactNode {
  const speed = useWorld((state) => state.speed);
  return (
    <Toolbar label="Playback">
      <PlayButtons />
      {kind.PlayControls && <kind.PlayControls />}
      <Select label="Speed" value={speed} options={SPEED_OPTIONS} onChange={setSpeed} />
      <Clock kind={kind} />
      <Spacer />
      <BranchSelect />
      {kind.LevelControls && <kind.LevelControls />}
      <SeedControls />
      <Divider />
      {kind.ViewControls && <kind.ViewControls />}
      <ZoomButtons />
    </Toolbar>
  );
}

function PlayButtons(): ReactNode {
  const playing = useWorld((state) => state.playing);
  return (
    <>
      <IconButton icon={StepBack} label="Step back" onClick={() => runCommand('playback.stepBack')} />
      <IconButton
        className="timeline-play"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        onClick={() => runCommand('playback.toggle')}
      />
      <IconButton icon={StepForward} label="Step forward" onClick={() => runCommand('playback.stepForward')} />
    </>
  );
}

function Clock({ kind }: { kind: TimelineKind }): ReactNode {
  const { time, detail, turns } = kind.useClock();
  const seconds = useWorld((state) => state.time);
  const pace = useWorld((state) => (state.playing ? state.pace : undefined));
  const isSeeking = useWorld((state) => state.target !== undefined);
  return (
    <span className="timeline-clock" data-testid="clock" data-time={seconds} data-turns={turns} aria-busy={isSeeking}>
      <span>{time}</span>{' '}
      <span className="muted">· {pace === undefined ? detail : `keeps up ${Number(pace.toPrecision(2))}×`}</span>
    </span>
  );
}

function BranchSelect(): ReactNode {
  const branches = useWorld((state) => state.branches);
  const branchId = useWorld((state) => state.branchId);
  if (branches.length < 2) return null;
  const options = branches.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Select label="Branch" className="timeline-branch" value={branchId} options={options} onChange={switchBranch} />
  );
}

function SeedControls(): ReactNode {
  const seed = useWorld((state) => state.run?.seed);
  return (
    <>
      <span className="timeline-seed" title="Another seed starts another run">
        <span className="timeline-seed-word">Seed</span>
        <NumberInput
          label="Seed"
          min={0}
          max={2 ** 32 - 1}
          value={seed}
          onChange={(next) => restart(Math.round(next))}
        />
      </span>
      <IconButton icon={RotateCcw} label="Restart the run" onClick={() => restart()} />
    </>
  );
}

function ZoomButtons(): ReactNode {
  const isFollowing = useTimeAxis((state) => state.isFollowing);
  return (
    <>
      <IconButton
        icon={ArrowRightToLine}
        label="Follow the playhead"
        pressed={isFollowing}
        onClick={() => runCommand('timeline.follow')}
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
      <IconButton icon={ScanLine} label="Show the whole history" onClick={() => runCommand('timeline.fit')} />
    </>
  );
}
