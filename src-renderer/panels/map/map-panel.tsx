import { Map as MapIcon, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { WorldFault } from '../../run/no-world';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { useWorkspace } from '../../shell/project/store';
import { Button } from '../../shell/ui/kit';
import { editMap } from '../design/edits';
import { useDesign } from '../design/store';
import { EditableMap } from './editor/editable-map';
import { RunningMap } from './running-map';

export default function MapPanel({ visible }: PanelProps): ReactNode {
  const isCrowd = useWorkspace((state) => state.kind === 'crowd');
  const isEditing = useDesign((state) => state.isEditingMap);
  const isReady = useWorld((state) => state.mapView !== undefined);
  const fault = useWorld((state) => state.fault);
  // A crowd that cannot run can often be mended on its map.
  if (isCrowd && (isEditing || (fault && !isReady))) return <EditableMap visible={visible} />;
  if (!isReady) return <WorldFault icon={MapIcon} fault={fault} />;
  return (
    <RunningMap surface="map">
      {isCrowd && (
        <Button icon={Pencil} onClick={() => editMap()}>
          Edit
        </Button>
      )}
    </RunningMap>
  );
}
