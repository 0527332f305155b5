import { create } from 'zustand';
import type { Result } from '../../../src-main/contract/contract';
import type { AccountRow } from '../../../src-main/engine/studio/sites/accounts';
import { seek, selectTurn } from '../../run/playback';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { refining } from './store';

const MOST_ROWS = 20_000;

export type RowFilter = 'all' | 'deeds' | 'both' | 'one';

interface AccountsState {
  /** The agents to question. An empty name stands for nobody. */
  first: string;
  second: string;
  /** The times as they were typed. Without them, the question is about the whole run. */
  from: string;
  until: string;
  filter: RowFilter;
  answer?: Result<'world.accounts'>;
  /** The row that was last activated, and who saw its action. */
  chosen?: { row: AccountRow; witnesses?: Result<'world.witnessesHere'> };
}

export const useAccounts = create<AccountsState>(() => ({ first: '', second: '', from: '', until: '', filter: 'all' }));

export function questionAgents(): Promise<void> {
  const { first, second, from, until } = useAccounts.getState();
  const agents = [...new Set([first, second])].filter(Boolean);
  const stretch = { from: from.trim() || '0', to: until.trim() || 'now' };
  return refining(async (options) => {
    try {
      useAccounts.setState({ answer: await call('world.accounts', { agents, ...stretch, limit: MOST_ROWS }, options) });
    } catch (error) {
      clearAccounts();
      throw error;
    }
  });
}

/** Selects a row's agent and turn in all panels, and asks who saw its action. */
export async function chooseRow(row: AccountRow): Promise<void> {
  const { action, cells, time } = row;
  const { world, selectObject } = useWorld.getState();
  useAccounts.setState({ chosen: { row } });
  selectObject(cells.map((cell) => cell?.agent).find((agent) => agent && world?.lanes.includes(agent)));
  if (!action) return seek(time);
  const asked = refining((options) => call('world.witnessesHere', { action: action.text, time: action.time }, options));
  const shown = selectTurn(action.turnId);
  const witnesses = await asked;
  if (useAccounts.getState().chosen?.row === row) useAccounts.setState({ chosen: { row, witnesses } });
  await shown;
}

export function clearAccounts(): void {
  useAccounts.setState({ answer: undefined, chosen: undefined });
}
