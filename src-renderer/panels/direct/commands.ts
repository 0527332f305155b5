import { withBranch } from '../../run/commands';
import { otherBranches } from '../../run/run';
import { hasWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { compareWithShown } from './branching';
import { canCarryOn, carryOn } from './carry-on';
import { showActions, showPage } from './store';
import { startTape, stopTape, tapeMode } from './tape';

const direct = { menu: 'World', group: 'c-direct', enabled: hasWorld } as const;
const branch = { ...direct, group: 'd-branch' };
const path = { ...direct, group: 'observer', enabled: () => hasWorld() && tapeMode() !== 'recording' };

export default onlyFor<Command>(PLANNING, [
  { ...direct, id: 'direct.force', title: 'Force or Deny an Action…', run: () => showActions(false) },
  { ...direct, id: 'direct.perform', title: 'Do an Action at Once…', run: () => showActions(true) },
  {
    ...direct,
    group: 'a-play',
    id: 'direct.carryOn',
    title: 'Carry the Run On After the Edit',
    enabled: canCarryOn,
    run: carryOn,
  },
  { ...direct, id: 'direct.set', title: 'Set a Fact or Number…', run: () => showPage('change', 'set') },
  { ...direct, id: 'direct.reveal', title: 'Reveal a Fact…', run: () => showPage('change', 'reveal') },
  { ...direct, id: 'direct.spawn', title: 'Spawn an Agent…', run: () => showPage('change', 'spawn') },
  { ...direct, id: 'direct.create', title: 'Create an Object or Agent…', run: () => showPage('change', 'create') },
  { ...direct, id: 'direct.retire', title: 'Retire an Agent…', run: () => showPage('change', 'retire') },
  { ...direct, id: 'direct.giveGoal', title: 'Give an Agent a Goal…', run: () => showPage('goals') },
  { ...direct, id: 'direct.game', title: 'Stand In for the Game…', run: () => showPage('game') },
  { ...direct, id: 'direct.pauseWhen', title: 'Pause When…', run: () => showPage('pause') },
  {
    ...branch,
    id: 'branch.compare',
    title: 'Compare with a Branch…',
    ...withBranch('Compare with a branch', otherBranches, compareWithShown),
  },
  { ...path, id: 'path.record', title: "Record the Observer's Path", run: () => startTape('recording') },
  { ...path, id: 'path.replay', title: "Replay the Observer's Path", run: () => startTape('replaying') },
  {
    ...path,
    id: 'path.stop',
    title: 'Stop Recording or Replaying the Path',
    enabled: () => tapeMode() !== undefined,
    run: () => stopTape(),
  },
]);
