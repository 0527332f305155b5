import { Box } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { showView, useCamera } from '../../run/camera';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import { Banner } from '../../shell/ui/kit';
import type { PreviewKind } from './kind';
import { PictureFrame, ViewButtons } from './picture-frame';
import { SceneView } from './scene/scene-view';
import { createRenderer } from './scene/webgl';

/** After this many lost contexts the preview gives WebGL up. */
const MOST_LOSSES = 5;

export default function PreviewPanel({ kind }: { kind: PreviewKind }): ReactNode {
  const standIn = kind.useStandIn?.();
  return <Preview key={standIn ? 'stand-in' : 'own'} kind={standIn ?? kind} />;
}

function Preview({ kind }: { kind: PreviewKind }): ReactNode {
  const hasWorld = useWorld((state) => state.run !== undefined);
  const { camera, isFlat } = useCamera();
  const views = kind.useViews().filter(({ view }) => !isFlat || view === 'site' || view === 'overview');
  if (!hasWorld) return <NoWorld icon={Box} />;
  return (
    <PictureFrame
      label="Preview"
      parts={kind.frame}
      buttons={<ViewButtons views={views} current={camera.view} onChoose={showView} />}
      banner={isFlat && <Banner tone="warning">{kind.flat.notice}</Banner>}
    >
      {isFlat ? kind.flat.picture : <WebGlPicture kind={kind} isInside={camera.view === 'eyes'} />}
    </PictureFrame>
  );
}

/** The 3D picture, with its labels and the inset of the observer's view. */
function WebGlPicture({ kind, isInside }: { kind: PreviewKind; isInside: boolean }): ReactNode {
  const viewport = useRef<HTMLDivElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const eyes = useRef<HTMLButtonElement>(null);
  const [losses, setLosses] = useState(0);
  const hasInset = kind.useHasInset() && !isInside;

  useEffect(() => {
    if (!viewport.current || !labels.current || !eyes.current) return;
    const renderer = losses < MOST_LOSSES ? createRenderer({ antialias: true, alpha: false }) : undefined;
    if (!renderer) {
      useCamera.setState({ isFlat: true });
      if (kind.flat.view) showView(kind.flat.view);
      return;
    }
    const elements = { viewport: viewport.current, labels: labels.current, eyes: eyes.current };
    const view = new SceneView(renderer, elements, kind.drawing);
    const countLoss = (): void => setLosses(losses + 1);
    renderer.domElement.addEventListener('webglcontextlost', countLoss);
    return () => {
      renderer.domElement.removeEventListener('webglcontextlost', countLoss);
      view.dispose();
    };
  }, [losses, kind]);

  return (
    <>
      <div ref={viewport} className="preview-viewport">
        <div ref={labels} className="preview-labels" />
      </div>
      <button
        ref={eyes}
        type="button"
        className="preview-eyes"
        data-inset
        hidden={!hasInset}
        title="Look through the observer's eyes"
        onClick={() => showView('eyes')}
      >
        <span>Observer's view</span>
      </button>
      {kind.insets}
    </>
  );
}
