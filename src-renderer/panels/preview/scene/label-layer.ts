import type { Flag, Gauge } from '../../../../src-main/engine/scene/scene';
import type { Area } from './lens';

export interface Label {
  /** Identifies the label from one picture to the next, and says what a press on it takes hold of. */
  key: string;
  text: string;
  style: 'agent' | 'place' | 'region' | 'thing' | 'observer' | 'ring' | 'site' | 'grip';
  /** The point that the label stands on, in CSS pixels. A place's label hangs from it. */
  x: number;
  y: number;
  /** Its tooltip. */
  hint?: string;
  color?: string;
  isSelected?: boolean;
  gauges?: Gauge[];
  flags?: Flag[];
}

interface Shown {
  element: HTMLElement;
  content: string;
  width: number;
  height: number;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const MOST_LABELS = 70;
const LOW_GAUGE = 0.25;

/** Shows text over the picture. A label that would cover an earlier one is left out, unless it is a grip. */
export class LabelLayer {
  private readonly shown = new Map<string, Shown>();

  constructor(private readonly container: HTMLElement) {}

  /** `insets` are the parts of the picture that labels must keep off. */
  show(labels: Label[], width: number, height: number, insets: Area[] = []): void {
    const wanted = labels.slice(0, MOST_LABELS);
    const keys = new Set(wanted.map(({ key }) => key));
    for (const [key, { element }] of this.shown) {
      if (keys.has(key)) continue;
      element.remove();
      this.shown.delete(key);
    }
    const entries = wanted.map((label) => this.write(label));
    // All writes come before all reads, so that the page is laid out once.
    for (const entry of entries) {
      if (entry.width === 0) [entry.width, entry.height] = [entry.element.offsetWidth, entry.element.offsetHeight];
    }
    const boxes = insets.map(
      ({ x, y, ...size }): Box => ({ left: x, top: y, right: x + size.width, bottom: y + size.height }),
    );
    for (const [at, entry] of entries.entries()) {
      const box = candidates(wanted[at], entry, width, height).find(
        (own) => wanted[at].style === 'grip' || !boxes.some((other) => overlap(own, other)),
      );
      entry.element.style.visibility = box ? '' : 'hidden';
      if (!box) continue;
      boxes.push(box);
      entry.element.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
    }
  }

  private write(label: Label): Shown {
    const { key, text, style, color, isSelected, gauges = [], flags = [] } = label;
    const entry = this.shown.get(key) ?? {
      element: this.container.appendChild(span('', '')),
      content: '',
      width: 0,
      height: 0,
    };
    this.shown.set(key, entry);
    const content = JSON.stringify([text, style, color, isSelected, gauges, flags]);
    if (content === entry.content) return entry;
    Object.assign(entry, { content, width: 0 });
    const { element } = entry;
    element.className = `preview-label ${style}${isSelected ? ' selected' : ''}`;
    element.dataset.key = key;
    if (label.hint) element.title = label.hint;
    element.style.setProperty('--own', color ?? 'currentColor');
    element.replaceChildren(
      span('name', text),
      ...gauges.map(bar),
      ...flags.map(({ name, blocks }) => span(blocks ? 'flag blocks' : 'flag', name)),
    );
    return entry;
  }
}

/**
 * Returns the boxes that a label could take, the best first. An agent's label may stack upward, and the observer's
 * slides down to a gap.
 */
function candidates({ style, x, y }: Label, { width, height }: Shown, right: number, bottom: number): Box[] {
  const isCentred = style === 'ring' || style === 'grip';
  const tops = style === 'place' || style === 'region' ? [y] : isCentred ? [y - height / 2] : [y - height];
  if (style === 'agent') tops.push(y - height * 2 - 2, y - height * 3 - 4);
  if (style === 'observer') for (let top = Math.max(0, y); top < bottom; top += height) tops.push(top);
  return tops.map((wantedTop) => {
    const left = Math.max(2, Math.min(right - width - 2, x - width / 2));
    const top = Math.max(2, Math.min(bottom - height - 2, wantedTop));
    return { left, top, right: left + width, bottom: top + height };
  });
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function span(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement('span'), { className, textContent });
}

function bar({ name, text, share }: Gauge): HTMLElement {
  const element = span(share < LOW_GAUGE ? 'gauge low' : 'gauge', '');
  element.title = `${name}: ${text}`;
  element.style.setProperty('--share', `${share * 100}%`);
  return element;
}

/** The key of the label on which an event happened, if it did on one. */
export function labelKeyOf({ target }: Event): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>('.preview-label')?.dataset.key : undefined;
}
