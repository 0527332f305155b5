import { useCard } from '../../../run/card';
import { useWorld } from '../../../run/store';
import { useCurrentWorkspace } from '../../../shell/frame/current-workspace';
import { showPanelIfOpen } from '../../../shell/frame/layout';

export default function start(): void {
  useCurrentWorkspace.subscribe(({ workspace }) =>
    useCard.setState({ side: workspace.id === 'write' ? 'start' : 'now' }),
  );
  useWorld.subscribe(({ selectedTurnId }, previous) => {
    if (selectedTurnId === undefined || selectedTurnId === previous.selectedTurnId || !useCard.getState().isPeeking)
      return;
    useCard.setState({ isPeeking: false });
    showPanelIfOpen('inspector');
  });
}
