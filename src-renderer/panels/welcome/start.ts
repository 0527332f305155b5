import { call, onEvent, pathOfDropped } from '../../shell/bridge/call';
import { useWelcome } from '../../shell/frame/welcome';
import { takeFirstSteps } from './first-steps';
import { openPath } from './opening';

export default async function start(): Promise<void> {
  onEvent('app.openRequested', ({ path }) => void openPath(path));
  // The events are captured, so that neither the dock nor the editor takes a dropped file for its own.
  window.addEventListener('dragover', claimFiles, { capture: true });
  window.addEventListener('drop', openDropped, { capture: true });
  try {
    const { path, isFirstStart } = await call('welcome.startPath');
    await (isFirstStart ? takeFirstSteps(path) : openPath(path));
  } finally {
    useWelcome.setState({ isStarting: false });
  }
}

function claimFiles(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.stopPropagation();
}

function openDropped(event: DragEvent): void {
  claimFiles(event);
  const file = event.dataTransfer?.files[0];
  if (file) void openPath(pathOfDropped(file) || undefined);
}
