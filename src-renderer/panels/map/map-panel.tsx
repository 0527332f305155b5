import { Map as MapIcon, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useCamera } from '../../run/camera';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { useWorkspace } from '../../shell/project/store';
import { Button } from '../../shell/ui/kit';
import { editMap } from '../design/edits';
import { useDesign } from '../design/store';
import type { ViewChoice } from '../preview/kind';
import { PictureFrame, ViewButtons } from '../preview/picture-frame';
import { EditableMap } from './editor/editable-map';
import { SketchMap } from './editor/sketch-map';
import { frameParts } from './frame-parts';
import { MapCanvas } from './map-canvas';

const PARTS = frameParts('map');
const VIEWS: ViewChoice[] = [
  { view: 'site', label: 'Frame the world' },
  { view: 'overview', label: 'Go with the observer' },
];

export default function MapPanel({ visible }: PanelProps): ReactNode {
  const isCrowd = useWorkspace((state) => state.kind === 'crowd');
  const isEditing = useDesign((state) => state.isEditingMap);
  const isReady = useWorld((state) => state.mapView !== undefined);
  const fault = useWorld((state) => state.fault);
  // A world that cannot run can often be mended on its map.
  if (isEditing || (fault && !isReady))
    return isCrowd ? <EditableMap visible={visible} /> : <SketchMap visible={visible} />;
  if (!isReady) return <NoWorld icon={MapIcon} />;
  return <RunningMap />;
}

/** The Map has a camera of its own, which starts with the view that the Preview has. */
function RunningMap(): ReactNode {
  const [camera, setCamera] = useState(useCamera.getState().camera);
  const buttons = (
    <>
      <ViewButtons views={VIEWS} onChoose={(view) => setCamera({ view })} />
      <Button icon={Pencil} onClick={() => editMap()}>
        Edit
      </Button>
    </>
  );
  return (
    <PictureFrame label="Map" parts={PARTS} buttons={buttons}>
      <MapCanvas surface="map" camera={camera} />
    </PictureFrame>
  );
}
