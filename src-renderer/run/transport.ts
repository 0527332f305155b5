/** What playing means in every kind of world. */
import type { Command } from '../shell/commands/registry';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

export interface Transport {
  togglePlay(): unknown;
  stepForward(): unknown;
  stepBack(): unknown;
  /** Infinity is the end of the history. */
  seek(time: number): unknown;
  speed(): number;
  setSpeed(speed: number): unknown;
  restart(seed?: number): unknown;
}

export function transportCommands(transport: Transport): Omit<Command, 'menu'>[] {
  const { togglePlay, stepForward, stepBack, seek, speed, setSpeed, restart } = transport;
  const changeSpeed = (step: 1 | -1): unknown => setSpeed(SPEEDS[SPEEDS.indexOf(speed()) + step] ?? speed());
  return [
    { id: 'playback.toggle', title: 'Play or Pause', shortcut: 'F5', run: togglePlay },
    { id: 'playback.stepForward', title: 'Step Forward', shortcut: 'F10', run: stepForward },
    { id: 'playback.stepBack', title: 'Step Back', shortcut: 'F9', run: stepBack },
    { id: 'playback.toStart', title: 'Go to the Start', run: () => seek(0) },
    { id: 'playback.toEnd', title: 'Go to the End', run: () => seek(Number.POSITIVE_INFINITY) },
    { id: 'playback.faster', title: 'Faster', run: () => changeSpeed(1) },
    { id: 'playback.slower', title: 'Slower', run: () => changeSpeed(-1) },
    { id: 'playback.restart', title: 'Restart the Run', shortcut: 'Shift+F5', run: () => restart() },
  ].map((command) => ({ ...command, group: 'a-play' }));
}
