/** The parts of the timeline's toolbar that every kind of world has. */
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
import { SPEEDS } from '../../run/transport';
import { runCommand } from '../../shell/commands/registry';
import { NumberInput, Select } from '../../shell/ui/inputs';
import { IconButton } from '../../shell/ui/kit';

const SPEED_OPTIONS = SPEEDS.map((value) => ({ value, label: `${value}×` }));

export function PlayButtons({ playing }: { playing: boolean }): ReactNode {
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

export function SpeedSelect({ speed, onChange }: { speed: number; onChange(speed: number): void }): ReactNode {
  return <Select label="Speed" value={speed} options={SPEED_OPTIONS} onChange={onChange} />;
}

export function SeedControls({ seed, restart }: { seed: number; restart(seed?: number): void }): ReactNode {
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

export function ZoomButtons({ isFollowing }: { isFollowing: boolean }): ReactNode {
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
