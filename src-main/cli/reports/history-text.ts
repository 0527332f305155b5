import { type ClockSettings, timeText } from '../../engine/project/clock';
import type { HistoryFile, TurnRecord } from '../../engine/regions/planning/inspection/history-file';

function summaryOf({ actions, anchor, change, time }: TurnRecord, clock: ClockSettings): string {
  if (anchor) return 'anchored: the state was set, with no story of how';
  if (!change) return actions.join(' ') || 'nobody acts';
  const { kind, name, effect, condition, heldAt } = change;
  if (change.action) return `${change.action} at once`;
  if (change.site && time === 0) return `${name} starts here`;
  if (change.site) return `${name} ${kind === 'retire' ? 'leaves for' : 'arrives from'} ${change.site}`;
  const what = ['retire', 'rule', 'reaction'].includes(kind) ? undefined : (effect ?? condition);
  return [kind, name, heldAt !== undefined && `at ${timeText(heldAt, clock)}`, what].filter(Boolean).join(' ');
}

function turnLines(turn: TurnRecord, indent: string, clock: ClockSettings): string[] {
  const { level, time, alibi = [], covers, contradictions = [], overrun, omissions = [] } = turn;
  const inner = `${indent}    `;
  return [
    `${indent}L${level}  ${clock ? `${timeText(time, clock)}  ` : ''}${summaryOf(turn, clock)}`,
    ...(covers ? [`${inner}one alibi for the last ${covers} turns:`] : []),
    ...alibi.flatMap((finer) => turnLines(finer, inner, clock)),
    ...contradictions.map(({ kind, text }) => `${inner}contradiction (${kind}): ${text}`),
    ...omissions.map(({ action, reason }) => `${inner}leaves out ${action}: ${reason}`),
    ...(overrun
      ? [`${inner}squeezed: this alibi takes ${overrun} s more than its ${covers ? 'turns' : 'turn'} had`]
      : []),
  ];
}

/** What is left of the time beyond the horizon, as lines that go before the history. */
export function forgottenText({ forgotten }: HistoryFile, clock?: ClockSettings): string {
  if (!forgotten) return '';
  const { until, turns, anchors, events } = forgotten;
  return [
    `forgotten: ${turns} ${turns === 1 ? 'turn' : 'turns'}, up to ${timeText(until, clock)}; anchors beyond the horizon: ${anchors}`,
    ...events.map(
      ({ calls = [], ...event }) =>
        `    ${timeText(event.time, clock)}  ${summaryOf({ ...event, actions: calls }, clock)}`,
    ),
    '',
  ].join('\n');
}

/** One line a turn, with each alibi indented under its turn. Outside changes have no number. */
export function historyText(turns: TurnRecord[], clock?: ClockSettings, turnsBefore = 0): string {
  const width = String(turnsBefore + turns.length).length + 1;
  let number = turnsBefore;
  return turns
    .map(
      (turn) =>
        (turn.change ? '' : `${++number}`).padEnd(width) +
        turnLines(turn, ' '.repeat(width), clock).join('\n').trimStart(),
    )
    .join('\n');
}
