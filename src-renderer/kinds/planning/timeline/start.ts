import { setFollowing, suggestScale, useTimeAxis } from '../../../panels/timeline/time-axis';
import { useWorld } from '../../../run/store';
import { changeLanes, useTimeline } from './layout/store';
import { noteNewLevel, scaleForRunningLevel } from './layout/zoom';

const RECENT_TURNS = 32;

export default function start(): void {
  useWorld.subscribe((now, before) => {
    const proposed = now.proposal?.turn;
    if (now.runKey !== before.runKey)
      useTimeline.setState(({ folds }) => ({ recent: [], folds: { ...folds, toggled: new Set() } }));
    if (!now.world && before.world) changeLanes({ filter: '', areAllOpen: false, opened: [] });
    if (now.runKey !== before.runKey || now.status?.level !== before.status?.level) noteNewLevel();
    const scale = now.status && now.status !== before.status && scaleForRunningLevel(useTimeAxis.getState().width);
    if (scale) suggestScale(scale);
    if (proposed && now.proposal !== before.proposal) {
      const earlier = useTimeline.getState().recent.filter((turn) => turn.start < proposed.start);
      useTimeline.setState({ recent: [...earlier.slice(-RECENT_TURNS), proposed] });
    }
    if (now.selectedTurnId !== before.selectedTurnId) useTimeAxis.setState({ isFollowing: true });
    if (now.isReviewing && !before.isReviewing) setFollowing(true);
  });
}
