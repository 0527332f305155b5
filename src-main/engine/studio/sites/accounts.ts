/** Lays the testimonies of some agents side by side, for the window. */

import { actionView } from '../../regions/planning/site/action-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import { Sight } from '../../regions/planning/witnessing/sight';
import type { SiteSighting } from '../../regions/planning/witnessing/testimony';

/** What one witness says of a row's subject. */
export interface AccountCell {
  kind: SiteSighting['kind'];
  /** The agent who acted or was in sight. */
  agent?: string;
  /** When the witness first saw it, and for a meeting or an untold time when that ended. */
  time: number;
  until?: number;
  place?: string;
}

/** One action, or one meeting, with what each witness says of it. */
export interface AccountRow {
  key: string;
  /** The earliest time of its cells. */
  time: number;
  action?: { text: string; sentence?: string; time: number; turnId: number; isMove: boolean };
  /** There is a cell for each witness, or `null` where its testimony has no such thing. */
  cells: (AccountCell | null)[];
}

/** Returns the rows in order of time. An action has one row, however many saw it and whenever they did. */
export function alignedAccounts(
  simulation: SiteSimulation,
  accounts: readonly { witness: string; sightings: readonly SiteSighting[] }[],
): AccountRow[] {
  const sight = new Sight(simulation);
  const level = simulation.project.levels.length;
  const witnesses = accounts.map(({ witness }) => witness);
  const rows = new Map<string, AccountRow>();
  const add = (key: string, column: number, cell: AccountCell, action?: AccountRow['action']): void => {
    const row = rows.get(key) ?? { key, time: cell.time, action, cells: accounts.map(() => null) };
    row.time = Math.min(row.time, cell.time);
    row.cells[column] = cell;
    rows.set(key, row);
  };
  for (const [column, { sightings }] of accounts.entries()) {
    for (const sighting of sightings) {
      if (sighting.kind === 'untold') add(`untold ${sighting.time}`, column, sighting);
      else if (sighting.kind === 'met') {
        // Two witnesses who meet each other share a row.
        const subject = witnesses.includes(sighting.agent) ? '' : sighting.agent;
        add(`met ${sighting.time} ${subject}`, column, sighting);
      } else {
        const { kind, agent, call, time, entry, turnId, seenAt, place } = sighting;
        const { text, sentence } = actionView(simulation, level, call);
        const action = { text, sentence, time, turnId, isMove: sight.moves(call, agent) };
        add(`${entry} ${text}`, column, { kind, agent, time: seenAt, place }, action);
      }
    }
  }
  const isMeeting = (row: AccountRow): number => Number(row.action === undefined);
  return [...rows.values()].sort((one, other) => one.time - other.time || isMeeting(other) - isMeeting(one));
}
