import type { TurnRecord } from '../engine/worlds/planning/history-file';

function turnLines(
  { level, actions, anchor, alibi = [], covers, contradictions = [] }: TurnRecord,
  indent: string,
): string[] {
  const what = anchor ? 'anchored: the state was set, with no story of how' : actions.join(' ') || 'nobody acts';
  const inner = `${indent}    `;
  return [
    `${indent}L${level}  ${what}`,
    ...(covers ? [`${inner}one alibi for the last ${covers} turns:`] : []),
    ...alibi.flatMap((turn) => turnLines(turn, inner)),
    ...contradictions.map(({ kind, text }) => `${inner}contradiction (${kind}): ${text}`),
  ];
}

/** One line a turn, with each alibi indented under its turn. */
export function historyText(turns: TurnRecord[]): string {
  const width = String(turns.length).length + 1;
  return turns
    .map((turn, index) => `${index + 1}`.padEnd(width) + turnLines(turn, ' '.repeat(width)).join('\n').trimStart())
    .join('\n');
}
