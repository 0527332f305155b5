import { useWorld } from '../../../run/store';
import { changeLanes, followPlayhead, resetView, setFollowing, suitLevel, useTimeline } from './store';

const RECENT_TURNS = 32;

export default function start(): void {
  useWorld.subscribe((now, before) => {
    const proposed = now.proposal?.turn;
    if (now.runKey !== before.runKey) resetView();
    if (!now.world && before.world) changeLanes({ filter: '', areAllOpen: false, opened: [] });
    if (now.status?.level !== before.status?.level) suitLevel();
    if (proposed && now.proposal !== before.proposal) {
      const earlier = useTimeline.getState().recent.filter((turn) => turn.start < proposed.start);
      useTimeline.setState({ recent: [...earlier.slice(-RECENT_TURNS), proposed] });
    }
    if (now.selectedTurnId !== before.selectedTurnId || (now.playing && !before.playing))
      useTimeline.setState({ isFollowing: true });
    if (now.isReviewing && !before.isReviewing) setFollowing(true);
    const opensAtPlayhead = now.runKey !== before.runKey && now.time === now.status?.time;
    if (now.time !== before.time || opensAtPlayhead) followPlayhead();
  });
}
