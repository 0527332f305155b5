import { ChevronRight } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import type { AlibiStepView, TurnDetail, TurnView } from '../../../../src-main/engine/regions/planning/site/views';
import { outsideChangeText } from '../../../run/outside-change';
import { selectTurn } from '../../../run/playback';
import { StatusIcon } from '../../../run/status-icon';
import { useWorld } from '../../../run/store';
import { changeText, counted } from '../../../run/wording';
import { levelCss } from '../../../shell/theme/theme';
import { Step } from './step';
import type { AddedStep } from './story';

/** With more agents than this, those that are idle throughout get no row and are only counted. */
const MOST_IDLE_LANES = 6;

export function tint(level: number): CSSProperties {
  return { '--level': levelCss(level) } as CSSProperties;
}

/** Returns the column title for a turn of an alibi. An outside change is titled by its text and gets no number. */
function titleOf(turns: TurnView[], index: number): string {
  const change = turns.at(index)?.change;
  return change
    ? outsideChangeText(change)
    : `Alibi turn ${turns.slice(0, index + 1).filter((each) => !each.change).length}`;
}

/** Shows a row for each agent, with what it did in the turn and then what it did in each turn of the alibi. */
export function AlibiTable({ detail, added }: { detail: TurnDetail; added: AddedStep[] }): ReactNode {
  const { turn, steps, alibi, agents } = detail;
  const lanes = useWorld((state) => state.world?.lanes) ?? [];
  const shownId = useWorld((state) => state.shownTurnId);
  const finer = alibi?.turns ?? [];
  const rows = lanes.length > MOST_IDLE_LANES ? lanes.filter((agent) => agents.includes(agent)) : lanes;
  const marks = new Map(added.map(({ step, number }) => [step, number]));
  const cell = (among: AlibiStepView[], agent: string): ReactNode => {
    const step = among.find((each) => each.agent === agent);
    return step ? <Step step={step} mark={marks.get(step)} /> : <span className="alibi-idle">idle</span>;
  };
  return (
    <div className="alibi-table" style={tint(turn.level + 1)}>
      <table aria-label="The turn and its alibi">
        <thead>
          <tr>
            <td className="alibi-agent" />
            <th className="alibi-said" style={tint(turn.level)}>
              Level {turn.level} {detail.parentId === undefined ? 'said' : 'step'}
            </th>
            {finer.map(({ id, changes }, index) => (
              <th key={id} data-shown={id === shownId}>
                <button
                  type="button"
                  title={[`Go down to this turn of level ${turn.level + 1}`, ...changes.map(changeText)].join('\n')}
                  onClick={() => selectTurn(id)}
                >
                  {titleOf(turn.alibi ?? [], index)}
                  {turn.alibi?.[index].alibi && <StatusIcon status={turn.alibi[index].status} size={11} />}
                  <ChevronRight size={11} />
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((agent) => (
            <tr key={agent}>
              <th className="alibi-agent" scope="row">
                <AgentButton agent={agent} />
              </th>
              <td className="alibi-said" style={tint(turn.level)}>
                {cell(steps, agent)}
              </td>
              {finer.map((each) => (
                <td key={each.id} data-shown={each.id === shownId}>
                  {cell(each.steps, agent)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <UntoldAgents untold={0} idle={lanes.length - rows.length} />
    </div>
  );
}

/** An agent's name. A click on it selects the agent. */
export function AgentButton({ agent }: { agent: string }): ReactNode {
  const isSelected = useWorld((state) => state.selectedObject === agent);
  const selectObject = useWorld((state) => state.selectObject);
  return (
    <button type="button" aria-pressed={isSelected} onClick={() => selectObject(isSelected ? undefined : agent)}>
      {agent}
    </button>
  );
}

/** Counts the agents that have no row. */
export function UntoldAgents({ untold, idle }: { untold: number; idle: number }): ReactNode {
  return (
    <>
      {untold > 0 && (
        <p className="alibi-idle">
          Not shown: {counted(untold, 'more acting agent')}. Select one in the timeline or the preview to see its part.
        </p>
      )}
      {idle > 0 && <p className="alibi-idle">{counted(idle, 'other agent')} idle</p>}
    </>
  );
}
