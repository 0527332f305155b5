import '../../preview/preview.css';
import '../drawing/map.css';
import '../../design/design.css';
import {
  Ban,
  Check,
  DoorClosed,
  Focus,
  LogIn,
  LogOut,
  type LucideIcon,
  MapPin,
  MousePointer2,
  Store,
  Users,
  WandSparkles,
  Zap,
} from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Point } from '../../../../src-main/engine/regions/observer';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { useTheme } from '../../../shell/theme/theme';
import { Select } from '../../../shell/ui/inputs';
import { Button, Divider, IconButton, Spacer, Toolbar } from '../../../shell/ui/kit';
import { capitalised } from '../../../shell/ui/wording';
import { paint, proposeAvoidCells, removeItem } from '../../design/edits';
import { isPlacedList } from '../../design/pieces';
import { type Brush, type MapTool, useCurrentDesign, useDesign } from '../../design/store';
import { FixErrorsFirst } from '../../levels/fix-errors-first';
import { MapEditor } from './map-editor';

const BRUSH_HINT = 'Drag to paint. Shift fills a rectangle.';
const HINTS: Record<MapTool, string> = {
  select: 'Click something to edit it in Design, drag to move it, Delete to remove it.',
  clear: BRUSH_HINT,
  wall: BRUSH_HINT,
  avoid: `Routes keep off these cells. ${BRUSH_HINT}`,
  stations: 'Click a cell. Shift adds it to the selected station.',
  groups: 'Drag from where the group starts to where it goes.',
  sources: 'Drag over where people enter. Shift adds to the selected source.',
  exits: 'Drag over where people leave. Shift adds to the selected exit.',
  places: 'Drag over a place of the planning site, then give it its PDDL name in Design.',
  closed: 'Drag over the area, then name in Design the groups that it keeps out.',
  doors: 'Drag over a gap in a wall, then say in Design when it is closed.',
  events: "Drag from the event's middle to its rim.",
};
const SWATCHES: [Brush, string][] = [
  ['wall', 'wall'],
  ['clear', 'ground'],
  ['avoid', 'avoid'],
];
const PLACERS: [MapTool, LucideIcon, string][] = [
  ['stations', Store, 'Add a station'],
  ['groups', Users, 'Add a group'],
  ['sources', LogIn, 'Add a source'],
  ['exits', LogOut, 'Add an exit'],
  ['places', MapPin, 'Add a place'],
  ['closed', Ban, 'Add a closed area'],
  ['doors', DoorClosed, 'Add a door'],
  ['events', Zap, 'Add an event'],
];
const SIZES = [1, 2, 3, 5, 9].map((value) => ({ value, label: `${value} × ${value}` }));

function onKeyDown({ key }: KeyboardEvent): void {
  const { selected } = useDesign.getState();
  if (key === 'Escape') useDesign.setState({ tool: 'select', proposal: undefined });
  else if ((key === 'Delete' || key === 'Backspace') && selected && isPlacedList(selected.list))
    removeItem([selected.list, selected.index]);
}

export function EditableMap({ visible }: { visible: boolean }): ReactNode {
  const design = useCurrentDesign(visible);
  const tool = useDesign((state) => state.tool);
  const fault = useWorld((state) => state.fault);
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<MapEditor>();
  const [cell, setCell] = useState<Point>();
  const hasMap = design?.crowd !== undefined;

  useEffect(() => {
    if (!hasMap || !canvas.current || !labels.current) return;
    const made = new MapEditor(canvas.current, labels.current);
    const stops = [useDesign, useTheme].map((store) => store.subscribe(() => made.panZoom.invalidate()));
    setEditor(made);
    return () => {
      for (const stop of stops) stop();
      made.panZoom.dispose();
    };
  }, [hasMap]);

  return (
    <div className="preview spatial design-tools">
      <Tools onFrame={() => editor?.panZoom.follow()} />
      {hasMap ? (
        <div className="preview-scene">
          <div
            className="preview-keys"
            role="application"
            aria-label="The map, to edit"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes Delete and Escape
            tabIndex={0}
            data-autofocus
            onKeyDown={onKeyDown}
          >
            <div className="preview-viewport">
              <canvas
                ref={canvas}
                onPointerMove={({ nativeEvent }) => setCell(editor?.hover(nativeEvent))}
                onPointerLeave={() => setCell(editor?.hover(undefined))}
              />
              <div ref={labels} className="preview-labels spatial-passive" />
            </div>
          </div>
          <Proposal />
        </div>
      ) : (
        design && <FixErrorsFirst fault={design.fault} to="edit the map" />
      )}
      <div className="design-status">
        <span className={fault ? 'truncate design-fault' : 'truncate'} title={fault}>
          {fault ?? HINTS[tool]}
        </span>
        {cell && <span>[{cell.join(', ')}]</span>}
      </div>
    </div>
  );
}

function Tools({ onFrame }: { onFrame(): void }): ReactNode {
  const tool = useDesign((state) => state.tool);
  const brushSize = useDesign((state) => state.brushSize);
  const take = (next: MapTool) => (): void => useDesign.setState({ tool: next });
  return (
    <Toolbar label="Map tools">
      <IconButton icon={MousePointer2} label="Select and move" pressed={tool === 'select'} onClick={take('select')} />
      {SWATCHES.map(([brush, token]) => (
        <Button key={brush} variant="quiet" aria-pressed={tool === brush} onClick={take(brush)}>
          <i className="design-swatch" style={{ background: `var(--world-${token})` }} />
          {capitalised(brush)}
        </Button>
      ))}
      <Select
        label="The brush's size, in cells"
        value={brushSize}
        options={SIZES}
        onChange={(size) => useDesign.setState({ brushSize: size })}
      />
      <IconButton icon={WandSparkles} label="Propose cells to avoid" onClick={proposeAvoidCells} />
      <Divider />
      {PLACERS.map(([placer, icon, label]) => (
        <IconButton key={placer} {...{ icon, label }} pressed={tool === placer} onClick={take(placer)} />
      ))}
      <Spacer />
      <IconButton icon={Focus} label="Frame the map" onClick={onFrame} />
      <Button icon={Check} variant="primary" onClick={() => useDesign.setState({ isEditingMap: false })}>
        Done
      </Button>
    </Toolbar>
  );
}

function Proposal(): ReactNode {
  const proposal = useDesign((state) => state.proposal);
  if (!proposal) return null;
  return (
    <div className="spatial-tool" role="status">
      <WandSparkles size={14} />
      <span>Keep routes off {counted(proposal.length, 'cell')} along the walls?</span>
      <Button onClick={() => useDesign.setState({ proposal: undefined })}>Discard</Button>
      <Button variant="primary" onClick={() => paint({ brush: 'avoid', cells: new Set(proposal) })}>
        Accept
      </Button>
    </div>
  );
}
