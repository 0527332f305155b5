/** The keys and commands that the timelines of all kinds of world share. */
import type { KeyboardEvent } from 'react';
import type { Transport } from '../../run/transport';
import type { Command } from '../../shell/commands/registry';
import { showError } from '../../shell/ui/toast';

const ZOOM_STEP = 1.5;

export interface TimeAxis {
  zoomBy(factor: number): void;
  zoomToFit(): void;
  /** By a share of the width. */
  pan(share: number): void;
  isFollowing(): boolean;
  toggleFollowing(): void;
}

/** `ownKeys` go by the event's `key`, which may stand after `Shift+`. */
export function timelineKeys(
  axis: TimeAxis,
  transport: Pick<Transport, 'togglePlay' | 'stepForward' | 'stepBack' | 'seek'>,
  ownKeys: Record<string, () => unknown>,
): (event: KeyboardEvent) => void {
  const keys = new Map<string, () => unknown>([
    [' ', transport.togglePlay],
    ['.', transport.stepForward],
    [',', transport.stepBack],
    ['Home', () => transport.seek(0)],
    ['End', () => transport.seek(Number.POSITIVE_INFINITY)],
    ['Shift+ArrowRight', () => axis.pan(0.5)],
    ['Shift+ArrowLeft', () => axis.pan(-0.5)],
    ['+', () => axis.zoomBy(ZOOM_STEP)],
    ['=', () => axis.zoomBy(ZOOM_STEP)],
    ['-', () => axis.zoomBy(1 / ZOOM_STEP)],
    ['0', axis.zoomToFit],
    ...Object.entries(ownKeys),
  ]);
  return (event) => {
    const action = (event.shiftKey && keys.get(`Shift+${event.key}`)) || keys.get(event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    Promise.resolve(action()).catch(showError);
  };
}

export function timeAxisCommands(axis: TimeAxis): Omit<Command, 'menu'>[] {
  return [
    { id: 'timeline.zoomIn', title: 'Timeline: Zoom In', run: () => axis.zoomBy(ZOOM_STEP) },
    { id: 'timeline.zoomOut', title: 'Timeline: Zoom Out', run: () => axis.zoomBy(1 / ZOOM_STEP) },
    { id: 'timeline.fit', title: 'Timeline: Show the Whole History', run: axis.zoomToFit },
    {
      id: 'timeline.follow',
      title: 'Timeline: Follow the Playhead',
      checked: axis.isFollowing,
      run: axis.toggleFollowing,
    },
  ];
}
