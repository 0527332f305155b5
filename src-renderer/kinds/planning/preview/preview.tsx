import { useCamera } from '../../../run/camera';
import '../../../panels/preview/preview.css';
import { Box } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useCallback } from 'react';
import { SteeringKeys } from '../../../panels/preview/steering-keys';
import { showView } from '../../../run/camera';
import { useWorld } from '../../../run/store';
import { Banner, EmptyState } from '../../../shell/ui/kit';
import { pressKey } from './controls/flight';
import { CountryMap } from './flat/country-map';
import { GroundMap } from './flat/ground-map';
import { removeSelectedOccluder } from './model/scene-edits';
import { usePreview, useScene } from './model/store';
import { OccluderForm } from './occluder-form';
import { Readout } from './readout';
import { PreviewToolbar } from './tools';
import { Viewport } from './viewport';

const KEY_HINT = 'W A S D fly · Q E down, up · arrows turn';

export default function PreviewPanel(): ReactNode {
  const world = useWorld((state) => state.world);
  const scene = useScene();
  const view = useCamera((state) => state.camera.view);
  const isFlat = usePreview((state) => state.isFlat ?? false);
  const flatten = useCallback(() => {
    usePreview.setState({ isFlat: true });
    showView('overview');
  }, []);
  if (!world || !scene) {
    return (
      <EmptyState icon={Box} title="No world to show">
        The world appears here once the project has no errors. Problems lists what to mend.
      </EmptyState>
    );
  }
  return (
    <div className="preview">
      <PreviewToolbar scene={scene} world={world} isFlat={isFlat} />
      {isFlat && (
        <Banner tone="warning">WebGL is not available, so this is a map and visibility comes from ray casts.</Banner>
      )}
      <div className="preview-scene">
        <SteeringKeys hint={KEY_HINT} onKeyDown={onKeyDown}>
          {isFlat ? (
            <AnyMap scene={scene} world={world} extent={view === 'site' ? 'site' : 'overview'} />
          ) : (
            <Viewport onUnavailable={flatten} />
          )}
          {!isFlat && (
            <div className="preview-inset-map" data-inset>
              <AnyMap scene={scene} world={world} extent="inset" />
            </div>
          )}
        </SteeringKeys>
        {scene.objects.length === 0 && (
          <p className="preview-bare">The problem has no objects yet. Add some under :objects.</p>
        )}
        <OccluderForm occluders={scene.occluders} />
      </div>
      <Readout world={world} />
    </div>
  );
}

function AnyMap(props: ComponentProps<typeof GroundMap>): ReactNode {
  const country = useWorld((state) => state.country);
  const allSites = useWorld((state) => state.status?.allSites);
  if (!country || !allSites || props.extent === 'site') return <GroundMap {...props} />;
  return <CountryMap country={country} allSites={allSites} isLarge={props.extent === 'overview'} />;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'Delete' || event.key === 'Backspace') removeSelectedOccluder();
  else if (event.key === 'Escape' && useCamera.getState().camera.view === 'eyes') showView('site');
  else if (pressKey(event.code)) event.preventDefault();
}
