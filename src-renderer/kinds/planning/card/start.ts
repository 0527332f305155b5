import { useCard } from '../../../run/card';
import { useWorld } from '../../../run/store';
import { showPanelIfOpen } from '../../../shell/frame/layout';

export default function start(): void {
  useWorld.subscribe(({ selectedTurnId }, previous) => {
    if (selectedTurnId === undefined || selectedTurnId === previous.selectedTurnId || !useCard.getState().isPeeking)
      return;
    useCard.setState({ isPeeking: false });
    showPanelIfOpen('inspector');
  });
}
