import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
  type WheelEvent,
} from 'react';
import { useTheme } from '../../../shell/theme/theme';
import { isMenuKey, type MenuPoint } from '../../../shell/ui/context-menu';
import { followPointer } from '../../../shell/ui/pointer';
import { useSize } from '../../../shell/ui/size';
import { type Framing, framed, NEAREST, zoomed } from '../drawing/camera';
import { centredOn } from '../drawing/minimap';
import { pictureOf, type Subject, type Target } from '../drawing/picture';
import { centreOf, contains, type Point, type Size } from '../drawing/shapes';
import { type Sheet, sheetOf } from '../drawing/sheet';
import type { Spot } from '../drawing/states';
import { LONGEST_PNG_SIDE, measure, paint, pngOf } from './paint';
import { svgOf } from './svg';
import { useCamera } from './use-camera';
import './canvas.css';

export const ZOOM_STEP = 1.5;
const WHEEL_PIXELS_PER_DOUBLING = 300;
const ZOOM_KEYS: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };

export interface CanvasControls {
  png(): Promise<Uint8Array>;
  svg(): string;
  zoomBy(factor: number): void;
}

interface GraphCanvasProps {
  subject: Subject;
  /** The camera moves whenever this is a new object. */
  framing: Framing;
  label: string;
  ref?: Ref<CanvasControls>;
  /** Called for a click, with nothing if it hit the background. */
  onPick?(target: Target | undefined): void;
  /** Called for a right click, and for the Menu key with the selected state. */
  onMenu?(target: Target | undefined, at: MenuPoint): void;
  onKeyDown?(event: KeyboardEvent): void;
}

/** Shows a graph that can be dragged and zoomed, with a tooltip for what the pointer is on. */
export function GraphCanvas({ subject, framing, label, ref, onPick, onMenu, onKeyDown }: GraphCanvasProps): ReactNode {
  const { view, captions } = subject;
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = useSize(frame);
  const size = useMemo(() => ({ width, height }), [width, height]);
  const [camera, move] = useCamera(view, framing, size);
  const [hover, setHover] = useState<{ id?: string; at: Point; subject: Subject }>();
  const hoveredId = hover?.subject === subject ? hover.id : undefined;
  const theme = useTheme((state) => state.theme);
  const picture = useMemo(
    () => camera && pictureOf(subject, camera, size, measure, hoveredId),
    [subject, camera, size, hoveredId],
  );

  useEffect(() => {
    const element = canvas.current;
    if (!element || !picture) return;
    const request = requestAnimationFrame(() => {
      paint(element, { ...size, shapes: picture.shapes }, devicePixelRatio);
      // A canvas has no elements, so the tests of the window read what was painted from here.
      Object.assign(element, { painted: { view, picture } });
    });
    return () => cancelAnimationFrame(request);
  }, [picture, view, size, theme]);

  const zoom = (factor: number, about = focusOf(picture?.spots ?? [], size)): void => {
    setHover(undefined);
    if (camera) move(zoomed(camera, factor, about, view, size));
  };
  const sheet = (longestSide?: number): Sheet => sheetOf(subject, camera ?? NEAREST, measure, longestSide);
  // The controls stay the same object, so that whoever holds them is not told of every move of the camera.
  const latest = useRef({ sheet, zoom });
  latest.current = { sheet, zoom };
  useImperativeHandle(
    ref,
    () => ({
      png: () => pngOf(latest.current.sheet(LONGEST_PNG_SIDE)),
      svg: () => svgOf(latest.current.sheet()),
      zoomBy: (factor) => latest.current.zoom(factor),
    }),
    [],
  );

  const pixelAt = (event: { clientX: number; clientY: number }): Point => {
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const press = (event: MouseEvent): void => {
    if (event.button === 2 || !camera || !picture) return;
    const start = pixelAt(event);
    const minimap = picture.minimap && contains(picture.minimap, start) ? picture.minimap : undefined;
    const dragTo = (pixel: Point): void => {
      setHover(undefined);
      if (minimap) move(centredOn(pixel, view, minimap, camera, size));
      else move({ ...camera, x: camera.x + pixel.x - start.x, y: camera.y + pixel.y - start.y });
    };
    if (minimap) dragTo(start);
    followPointer(event.nativeEvent, {
      move: (moved) => dragTo(pixelAt(moved)),
      end: (hasMoved) => !hasMoved && !minimap && event.button === 0 && onPick?.(picture.targetAt(start)),
    });
  };
  const point = (event: MouseEvent): void => {
    const at = pixelAt(event);
    const target = event.buttons === 0 ? picture?.targetAt(at) : undefined;
    if (!target) setHover(undefined);
    else
      setHover({ id: 'node' in target ? target.node.id : 'link' in target ? target.link.id : undefined, at, subject });
  };
  const roll = (event: WheelEvent): void => {
    if (!camera) return;
    if (event.shiftKey) move({ ...camera, y: camera.y - event.deltaY - event.deltaX });
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) move({ ...camera, x: camera.x - event.deltaX });
    else zoom(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), pixelAt(event));
  };
  const type = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOM_KEYS) zoom(ZOOM_KEYS[event.key]);
    else if (event.key === '0') move(framed(view, {}, size));
    else if (isMenuKey(event)) openMenuByKey(event);
    else onKeyDown?.(event);
  };
  const openMenuByKey = (event: KeyboardEvent): void => {
    event.preventDefault();
    const spot = picture?.spots.find(({ node }) => node.marks.includes('selected'));
    const { x, y } = centreOf(spot?.box ?? { x: 0, y: 0, ...size });
    const { left, top } = event.currentTarget.getBoundingClientRect();
    onMenu?.(spot && { node: spot.node }, { clientX: left + x, clientY: top + y });
  };

  const tip = hoveredId === undefined ? undefined : captions.get(hoveredId)?.text;
  return (
    <div
      ref={frame}
      className="graph-canvas"
      role="application"
      data-autofocus
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
      tabIndex={0}
      style={{ cursor: hover && onPick ? 'pointer' : undefined }}
      onPointerDown={press}
      onPointerMove={point}
      onPointerLeave={() => setHover(undefined)}
      onWheel={roll}
      onKeyDown={type}
      onContextMenu={(event) => {
        setHover(undefined);
        onMenu?.(picture?.targetAt(pixelAt(event)), event);
      }}
    >
      <canvas ref={canvas} style={size} />
      {hover && tip && <Tip text={tip} at={hover.at} room={size} />}
    </div>
  );
}

/** Zooming without a pointer keeps a state in sight: the selected one, or else the one nearest the middle. */
function focusOf(spots: Spot[], size: Size): Point {
  const sight = { x: 0, y: 0, ...size };
  const middle = centreOf(sight);
  const away = ({ node, box }: Spot): number =>
    node.marks.includes('selected') && contains(sight, box) ? -1 : Math.hypot(box.x - middle.x, box.y - middle.y);
  const nearest = spots.toSorted((one, other) => away(one) - away(other)).at(0);
  return nearest && contains(sight, nearest.box) ? { x: nearest.box.x, y: centreOf(nearest.box).y } : middle;
}

/** A tip opens towards the middle of the canvas, so that it stays inside. */
function Tip({ text, at: { x, y }, room: { width, height } }: { text: string; at: Point; room: Size }): ReactNode {
  const across = x < width / 2 ? { left: x + 14 } : { right: width - x + 14 };
  const down = y < height / 2 ? { top: y + 14 } : { bottom: height - y + 14 };
  return (
    <div className="graph-tip" role="tooltip" style={{ ...across, ...down }}>
      {text}
    </div>
  );
}
