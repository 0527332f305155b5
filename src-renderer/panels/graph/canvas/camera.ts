import type { Core } from 'cytoscape';
import { tokenColour } from '../../../shell/theme/theme';
import type { Framing } from '../model/store';

const MARGIN = 16;
const ZOOM = { most: 1, readable: 0.75 };
const PNG_LIMITS = { scale: 2, side: 12_000, pixels: 16_000_000 };

export function frame(cy: Core, { ids, readable, onlyIfNeeded }: Framing): void {
  const wanted = new Set(ids);
  const nodes = cy.nodes().filter((node) => !ids || wanted.has(node.id()));
  if (nodes.empty()) return;
  const box = nodes.boundingBox({ includeLabels: false });
  const { x1, x2, y1, y2 } = cy.extent();
  const isInView = box.x1 >= x1 && box.x2 <= x2 && box.y1 >= y1 && box.y2 <= y2;
  if (onlyIfNeeded && isInView && cy.zoom() >= ZOOM.readable) return;
  const fitting = Math.min((cy.width() - 2 * MARGIN) / box.w, (cy.height() - 2 * MARGIN) / box.h, ZOOM.most);
  const zoom = Math.max(fitting, readable ? ZOOM.readable : cy.minZoom());
  const first = cy.getElementById(ids?.[0] ?? '');
  const { x, y } = first.nonempty() ? first.position() : { x: box.x1, y: box.y1 };
  cy.viewport({
    zoom,
    pan: { x: panFor(box.x1, box.x2, x, cy.width(), zoom), y: panFor(box.y1, box.y2, y, cy.height(), zoom) },
  });
}

/** Returns the pan that centres a range, or the part of it around `focus` if it does not fit. */
function panFor(from: number, to: number, focus: number, room: number, zoom: number): number {
  const half = (room / 2 - MARGIN) / zoom;
  const centre = to - from <= 2 * half ? (from + to) / 2 : Math.min(to - half, Math.max(from + half, focus));
  return room / 2 - centre * zoom;
}

export function zoomBy(cy: Core, factor: number): void {
  cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
}

export async function pngOf(cy: Core): Promise<Uint8Array> {
  const { w, h } = cy.elements().boundingBox();
  const scale = Math.min(PNG_LIMITS.scale, PNG_LIMITS.side / Math.max(w, h), Math.sqrt(PNG_LIMITS.pixels / (w * h)));
  const blob = await cy.png({ output: 'blob-promise', full: true, scale, bg: tokenColour('--bg-panel') });
  return new Uint8Array(await blob.arrayBuffer());
}
