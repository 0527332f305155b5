import { createChangeQueue } from './change-queue';
import { useWorld } from './store';

export const { inTurn, interrupt } = createChangeQueue('world', () => useWorld.setState({ playing: false }));
