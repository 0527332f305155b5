import { type CameraView, currentView, showView } from '../../run/camera';
import { hasWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { showPanel } from '../../shell/frame/layout';

/** A command for each view of the camera that a kind of region offers, given their titles. */
export function viewCommands(titles: [CameraView, string][]): Command[] {
  return titles.map(([view, title]) => ({
    id: `preview.view.${view}`,
    title: `Preview: ${title}`,
    menu: 'View',
    enabled: hasWorld,
    checked: () => currentView() === view,
    run() {
      showPanel('preview');
      showView(view);
    },
  }));
}
