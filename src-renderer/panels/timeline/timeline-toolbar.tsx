import { ListTree, MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { toggleAllFolds, useTimeline } from '../../kinds/planning/timeline/store';
import { worldTimeText } from '../../run/clock';
import { proposeTurn, setSpeed } from '../../run/playback';
import { pinLevel, restart, switchBranch } from '../../run/run';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { Select } from '../../shell/ui/inputs';
import { Divider, IconButton, Spacer, Toolbar } from '../../shell/ui/kit';
import { PlayButtons, SeedControls, SpeedSelect, ZoomButtons } from './controls';

const UNPINNED = 0;

export function TimelineToolbar({ world }: { world: WorldView }): ReactNode {
  const playing = useWorld((state) => state.playing);
  const speed = useWorld((state) => state.speed);
  return (
    <Toolbar label="Playback">
      <PlayButtons playing={playing} />
      <IconButton icon={MessageCircleQuestion} label="Propose a turn, to accept or deny" onClick={proposeTurn} />
      <SpeedSelect speed={speed} onChange={setSpeed} />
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
    <span className="timeline-clock" data-testid="clock" data-turns={turns}>
      <span>{time}</span> <span className="muted">· {counted(turns, 'turn')}</span>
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
      <SeedControls seed={world.seed} restart={restart} />
    </>
  );
}

function ViewControls(): ReactNode {
  const isFollowing = useTimeline((state) => state.isFollowing);
  const unfolded = useTimeline((state) => state.folds.byDefault === 'unfolded');
  return (
    <>
      <IconButton icon={ListTree} label="Unfold alibis" pressed={unfolded} onClick={toggleAllFolds} />
      <ZoomButtons isFollowing={isFollowing} />
    </>
  );
}
