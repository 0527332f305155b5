import { Circle, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { runCommand } from '../../shell/commands/registry';
import { focusPanel } from '../../shell/frame/layout';
import type { StatusItem } from '../../shell/frame/status-bar';
import { onlyFor, SPATIAL } from '../../shell/project/kinds';
import { LevelBadge } from '../../shell/ui/kit';
import { useWorld } from '../store';
import { counted } from '../wording';
import { selectBody, useMapUi } from './store';

function Levels(): ReactNode {
  const levels = useWorld((state) => state.map?.layout.levels);
  const census = useWorld(useShallow((state) => state.mapView?.census));
  if (!levels || !census) return null;
  return (
    <span className="status-item" data-testid="census" data-counts={census.join()}>
      {levels.map((name, index) => (
        <LevelBadge key={name} level={index + 1}>
          {name} {census[index]?.toLocaleString('en')}
        </LevelBadge>
      ))}
    </span>
  );
}

function Remarks(): ReactNode {
  const isRecording = useMapUi((state) => state.isRecording);
  const notices = useWorld((state) => state.mapView?.notices.length ?? 0);
  const isWarned = useWorld((state) => state.mapView?.notices.some(({ severity }) => severity === 'warning'));
  const warning = <TriangleAlert size={13} color="var(--warning)" aria-hidden />;
  const showNotices = (): void => {
    selectBody(undefined);
    focusPanel('inspector');
  };
  return (
    <>
      {notices > 0 && (
        <button type="button" className="status-item" onClick={showNotices}>
          {isWarned ? warning : <Info size={13} aria-hidden />} {counted(notices, 'notice')}
        </button>
      )}
      {isRecording && (
        <button
          type="button"
          className="status-item"
          title="Stop, and store the path"
          onClick={() => runCommand('path.stop')}
        >
          <Circle size={9} color="var(--error)" fill="var(--error)" aria-hidden /> Recording the path
        </button>
      )}
    </>
  );
}

export default onlyFor<StatusItem>(SPATIAL, [
  { id: 'spatial.levels', side: 'left', order: 100, component: Levels },
  { id: 'spatial.remarks', side: 'left', order: 600, component: Remarks },
]);
