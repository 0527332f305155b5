import type { GameStatus } from '../../../src-main/api/studio/attachment';

export const STATE_TEXT: Record<GameStatus['state'], string> = {
  connecting: 'connecting',
  running: 'running',
  paused: 'paused',
  silent: 'not answering',
  ended: 'ended',
};

export function millisecondsText(milliseconds: number): string {
  return `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`;
}
