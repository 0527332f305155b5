import '../../../panels/timeline/timeline.css';
import '../../../panels/map/map.css';
import { ChartNoAxesGantt } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunView, SpatialWorldView } from '../../../../src-main/engine/studio/old-map-session/views';
import { PlayButtons, SeedControls, SpeedSelect, ZoomButtons } from '../../../panels/timeline/controls';
import { setSpeed } from '../../../run/map/playback';
import { restart } from '../../../run/map/run';
import { populationText } from '../../../run/map/wording';
import { WorldFault } from '../../../run/no-world';
import { useWorld } from '../../../run/store';
import { clockText } from '../../../run/wording';
import type { PanelProps } from '../../../shell/frame/panels';
import { Select } from '../../../shell/ui/inputs';
import { Divider, Spacer, Toolbar } from '../../../shell/ui/kit';
import { useTimeWindow } from './store';
import { Tracks } from './tracks';

const MODES = [
  { value: 'adaptive', label: 'By observer' },
  { value: 'full', label: 'Full detail' },
] as const;

export default function TimelinePanel({ visible }: PanelProps): ReactNode {
  const world = useWorld((state) => state.map);
  const view = useWorld((state) => (visible ? state.mapView : undefined));
  const fault = useWorld((state) => state.fault);
  if (!world || !view) return <WorldFault icon={ChartNoAxesGantt} fault={fault} />;
  return (
    <div className="timeline-panel">
      <Toolbar label="Playback">
        <Playing />
        <Clock world={world} view={view} />
        <Spacer />
        <Select
          label="What decides the level"
          value={world.mode}
          options={MODES}
          onChange={(mode) => restart({ mode })}
        />
        <SeedControls seed={world.seed} restart={(seed) => restart({ seed })} />
        <Divider />
        <Zooming />
      </Toolbar>
      <Tracks layout={world.layout} view={view} />
    </div>
  );
}

function Playing(): ReactNode {
  return (
    <>
      <PlayButtons playing={useWorld((state) => state.playing)} />
      <SpeedSelect speed={useWorld((state) => state.speed)} onChange={setSpeed} />
    </>
  );
}

function Zooming(): ReactNode {
  return <ZoomButtons isFollowing={useTimeWindow((state) => state.isFollowing)} />;
}

function Clock({ world, view }: { world: SpatialWorldView; view: RunView }): ReactNode {
  const pace = useWorld((state) => (state.playing ? state.pace : undefined));
  const isSeeking = useWorld((state) => state.target !== undefined);
  const decimals = Number.isInteger(world.tickSeconds * 10) ? 1 : 2;
  return (
    <span className="timeline-clock" data-testid="clock" data-time={view.time} aria-busy={isSeeking}>
      <span>{clockText(view.time, decimals)}</span>{' '}
      <span className="muted">
        · {pace === undefined ? populationText(view, world.layout) : `keeps up ${Number(pace.toPrecision(2))}×`}
      </span>
    </span>
  );
}
