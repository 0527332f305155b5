import { Map as MapIcon, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PanelProps } from '../../frame/panels';
import { Button } from '../../ui/kit';
import { useWorkspace } from '../../workspace/store';
import { WorldFault } from '../../world/no-world';
import { EditableMap } from '../design/editable-map';
import { editMap } from '../design/edits';
import { useDesign } from '../design/store';
import { useSpatial } from '../store';
import { RunningMap } from './running-map';

export default function MapPanel({ visible }: PanelProps): ReactNode {
  const isCrowd = useWorkspace((state) => state.kind === 'crowd');
  const isEditing = useDesign((state) => state.isEditingMap);
  const isReady = useSpatial((state) => state.view !== undefined);
  const fault = useSpatial((state) => state.fault);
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
