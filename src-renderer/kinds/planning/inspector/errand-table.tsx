import { type ReactNode, useState } from 'react';
import type { TurnDetail } from '../../../../src-main/engine/regions/planning/site/views';
import { worldTimeText } from '../../../run/clock';
import { outsideChangeText } from '../../../run/outside-change';
import { selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { counted, objectsOf } from '../../../run/wording';
import { AgentCell, tint, UntoldAgents } from './alibi-table';
import { type ErrandLine, errandsByAgent, type TimedStep } from './errand-list';
import { Step } from './step';

/** A trip with more steps than this shows only its first and last step until it is opened. */
const MOST_STEPS_SHOWN = 5;

/** Shows a turn of an errand level: what each agent did and when, and beside each trip the steps that it took. */
export function ErrandTable({ detail }: { detail: TurnDetail }): ReactNode {
  const { turn, untoldAgents = 0 } = detail;
  const lanes = useWorld((state) => state.world?.lanes) ?? [];
  const selected = useWorld((state) => state.selectedObject);
  const byAgent = errandsByAgent(detail);
  const agents = lanes
    .filter((agent) => byAgent.has(agent))
    .sort((one, other) => Number(other === selected) - Number(one === selected));
  const changes = (turn.alibi ?? []).flatMap(({ id, start, change }) => (change ? [{ id, start, change }] : []));
  return (
    <div className="alibi-table alibi-errands" style={tint(turn.level + 1)}>
      <table aria-label="The turn and its alibi">
        <thead>
          <tr>
            <td className="alibi-agent" colSpan={2} />
            <th className="alibi-said" style={tint(turn.level)}>
              Level {turn.level} said
            </th>
            <th>The way, at level {turn.level + 1}</th>
          </tr>
        </thead>
        <tbody>
          {agents.flatMap((agent) =>
            (byAgent.get(agent) ?? []).map((line, index, lines) => (
              <tr key={`${agent} ${line.time}`} data-first={index === 0}>
                {index === 0 && <AgentCell agent={agent} rows={lines.length} />}
                <Errand line={line} level={turn.level} />
              </tr>
            )),
          )}
          {changes.map(({ id, start, change }, index) => (
            <tr key={id} data-first={index === 0}>
              <td className="alibi-agent" />
              <TimeCell time={start} turnId={id} />
              <td className="alibi-idle" colSpan={2}>
                {outsideChangeText(change)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <UntoldAgents untold={untoldAgents} idle={lanes.length - agents.length - untoldAgents} />
    </div>
  );
}

function Errand({ line: { said, time, steps }, level }: { line: ErrandLine; level: number }): ReactNode {
  return (
    <>
      <TimeCell time={time} turnId={steps.at(0)?.turnId} />
      <td className="alibi-said" style={tint(level)}>
        <Step step={said} />
      </td>
      <td>{said.isTrip && <Way steps={steps} />}</td>
    </>
  );
}

function TimeCell({ time, turnId }: { time: number; turnId: number | undefined }): ReactNode {
  const text = worldTimeText(time);
  return (
    <td className="alibi-time">
      {turnId === undefined ? (
        text
      ) : (
        <button type="button" title="Go down to this turn" onClick={() => selectTurn(turnId)}>
          {text}
        </button>
      )}
    </td>
  );
}

function Way({ steps }: { steps: TimedStep[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (isOpen || steps.length <= MOST_STEPS_SHOWN) return steps.map((each) => <WayStep key={each.turnId} {...each} />);
  return (
    <>
      <WayStep {...steps[0]} />
      <button type="button" className="alibi-crumb" title="Show every step" onClick={() => setOpen(true)}>
        {counted(steps.length - 2, 'more step')}
      </button>
      <WayStep {...steps[steps.length - 1]} />
    </>
  );
}

function WayStep({ step, time, turnId }: TimedStep): ReactNode {
  const isShown = useWorld((state) => state.shownTurnId === turnId);
  return (
    <button
      type="button"
      className="alibi-step alibi-way-step"
      data-shown={isShown}
      data-action={step.text}
      title={`${worldTimeText(time)}: ${step.text}\nGo down to this turn`}
      onClick={() => selectTurn(turnId)}
    >
      {step.sentence ?? [step.call.name, ...objectsOf(step)].join(' ')}
    </button>
  );
}
