import '../../preview/preview.css';
import '../drawing/map.css';
import '../../design/design.css';
import { ArrowRight, Check, Focus, MousePointer2, Route } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { Design } from '../../../../src-main/engine/tools/design/design';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { useTheme } from '../../../shell/theme/theme';
import { Select } from '../../../shell/ui/inputs';
import { Button, IconButton, Spacer, Toolbar } from '../../../shell/ui/kit';
import { capitalised } from '../../../shell/ui/wording';
import { trySettings } from '../../design/edits';
import { useCurrentDesign, useDesign } from '../../design/store';
import { FixErrorsFirst } from '../../levels/fix-errors-first';
import { SketchEditor, type SketchTool, useSketch } from './sketch-editor';

const ROLES = ['rock', 'wall', 'building', 'water'] as const;
const LANES = [1, 2, 3, 4].map((value) => ({ value, label: counted(value, 'lane') }));

function hintFor(tool: SketchTool, { city }: Design): string {
  if (city && city.source !== 'roads') return 'Drag to pan, and turn the wheel to zoom.';
  if (tool === 'road') return 'Drag from one end to the other. Roads that meet get a junction.';
  if (tool !== 'select') return 'Drag a rectangle, or click each corner and then press Enter.';
  return city
    ? 'Drag a junction to move it, or a road to bend it. Delete removes.'
    : 'Drag an obstacle, or select it and drag its handles. Delete removes.';
}

/** The Map panel while the roads of a city, or the obstacles among units, are being edited. */
export function SketchMap({ visible }: { visible: boolean }): ReactNode {
  const design = useCurrentDesign(visible);
  const tool = useSketch((state) => state.tool);
  const fault = useWorld((state) => state.fault);
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<SketchEditor>();
  const [point, setPoint] = useState<Point>();
  const hasMap = (design?.city ?? design?.field) !== undefined;

  useEffect(() => {
    if (!hasMap || !canvas.current || !labels.current) return;
    const made = new SketchEditor(canvas.current, labels.current);
    const stops = [useDesign, useTheme].map((store) => store.subscribe(() => made.panZoom.invalidate()));
    stops.push(useSketch.subscribe(() => made.dropDraft()));
    setEditor(made);
    return () => {
      for (const stop of stops) stop();
      made.panZoom.dispose();
      useSketch.setState({ tool: 'select' });
    };
  }, [hasMap]);

  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === 'Escape' && !editor?.dropDraft()) useSketch.setState({ tool: 'select' });
    else if (key === 'Enter') editor?.finish();
    else if (key === 'Delete' || key === 'Backspace') editor?.remove();
  };

  return (
    <div className="preview spatial design-tools">
      <Tools design={design} onFrame={() => editor?.panZoom.follow()} />
      {hasMap ? (
        <div className="preview-scene">
          <div
            className="preview-keys"
            role="application"
            aria-label="The map, to edit"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes Delete, Enter and Escape
            tabIndex={0}
            data-autofocus
            onKeyDown={onKeyDown}
          >
            <div className="preview-viewport">
              <canvas
                ref={canvas}
                onPointerMove={({ nativeEvent }) => setPoint(editor?.hover(nativeEvent))}
                onPointerLeave={() => setPoint(editor?.hover(undefined))}
              />
              <div ref={labels} className="preview-labels spatial-passive" />
            </div>
          </div>
          {design && <CitySource design={design} />}
        </div>
      ) : (
        design && <FixErrorsFirst fault={design.fault} to="edit the map" />
      )}
      <div className="design-status">
        <span className={fault ? 'truncate design-fault' : 'truncate'} title={fault}>
          {fault ?? (design && hintFor(tool, design))}
        </span>
        {point && <span>[{point.join(', ')}] m</span>}
      </div>
    </div>
  );
}

function Tools({ design, onFrame }: { design?: Design; onFrame(): void }): ReactNode {
  const { tool, lanes, oneWay } = useSketch();
  const take = (next: SketchTool) => (): void => useSketch.setState({ tool: next });
  return (
    <Toolbar label="Map tools">
      <IconButton icon={MousePointer2} label="Select and move" pressed={tool === 'select'} onClick={take('select')} />
      {design?.city?.source === 'roads' && (
        <>
          <Button icon={Route} variant="quiet" aria-pressed={tool === 'road'} onClick={take('road')}>
            Road
          </Button>
          <Select
            label="A new road's lanes in each direction"
            value={lanes}
            options={LANES}
            onChange={(count) => useSketch.setState({ lanes: count })}
          />
          <Button
            icon={ArrowRight}
            variant="quiet"
            aria-pressed={oneWay}
            onClick={() => useSketch.setState({ oneWay: !oneWay })}
          >
            One way
          </Button>
        </>
      )}
      {design?.field &&
        ROLES.map((role) => (
          <Button key={role} variant="quiet" aria-pressed={tool === role} onClick={take(role)}>
            <i className="design-swatch" style={{ background: `var(--world-${role})` }} />
            {capitalised(role)}
          </Button>
        ))}
      <Spacer />
      <IconButton icon={Focus} label="Frame the map" onClick={onFrame} />
      <Button icon={Check} variant="primary" onClick={() => useDesign.setState({ isEditingMap: false })}>
        Done
      </Button>
    </Toolbar>
  );
}

/** Says why a city that is not a list of roads cannot be drawn on, and offers to make a list of a maze. */
function CitySource({ design }: { design: Design }): ReactNode {
  if (!design.city || design.city.source === 'roads') return null;
  const { source, junctions, roads } = design.city;
  const list = (): void =>
    void trySettings(
      [
        { path: ['maze'], value: undefined },
        { path: ['junctions'], value: junctions },
        { path: ['roads'], value: roads },
      ],
      design,
    );
  return (
    <div className="spatial-tool" role="status">
      <Route size={14} />
      {source === 'network' && <span>These roads are in a SUMO file. Draw them in SUMO's netedit.</span>}
      {source === 'maze' && (
        <span>{roads.length > 0 ? 'These roads are generated.' : 'This maze is too large to draw on.'}</span>
      )}
      {roads.length > 0 && (
        <Button variant="primary" onClick={list}>
          List them, to draw on
        </Button>
      )}
    </div>
  );
}
