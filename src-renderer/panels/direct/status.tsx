import { CircleDot, CirclePause, Moon, Route, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { daylightAt, worldTimeText } from '../../run/clock';
import { selectTurn } from '../../run/playback';
import { useWorld } from '../../run/store';
import type { StatusItem } from '../../shell/frame/status-bar';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { CarryOnOffer } from './carry-on';
import { showPage } from './store';

function WorldClock(): ReactNode {
  const text = useWorld(({ world, time }) => world?.clock && worldTimeText(time));
  const isDay = useWorld(({ world, time }) => world?.clock && daylightAt(time, world.clock) > 0.5);
  const Icon = isDay ? Sun : Moon;
  return (
    text && (
      <span className="status-item" data-testid="world-clock" style={{ fontVariantNumeric: 'tabular-nums' }}>
        <Icon size={13} aria-label={isDay ? 'Day' : 'Night'} /> {text}
      </span>
    )
  );
}

function Directing(): ReactNode {
  const tape = useWorld((state) => state.status?.tape);
  const halt = useWorld((state) => state.status?.halt);
  return (
    <>
      {tape && (
        <button type="button" className="status-item" onClick={() => showPage('observer')}>
          {tape === 'recording' ? <CircleDot size={13} color="var(--error)" /> : <Route size={13} />}
          {tape === 'recording' ? 'Recording the path' : 'Replaying the path'}
        </button>
      )}
      {halt && (
        <button type="button" className="status-item" data-testid="halt" onClick={() => selectTurn(halt.turnId)}>
          <CirclePause size={13} color="var(--accent)" /> <span className="truncate">Paused: {halt.reason}</span>
        </button>
      )}
    </>
  );
}

export default onlyFor<StatusItem>(PLANNING, [
  { id: 'direct.clock', side: 'left', order: 110, component: WorldClock },
  { id: 'direct.carryOn', side: 'left', order: 585, component: CarryOnOffer },
  { id: 'direct.state', side: 'left', order: 590, component: Directing },
]);
