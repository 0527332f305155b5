import type { ReactNode } from 'react';
import type { AgentStatus } from '../../../../src-main/api/agent-types';
import type { Action } from '../../../../src-main/engine/regions/events';
import { Section } from '../../../panels/inspector/parts';
import { useAnswer } from '../../../run/answer';
import { worldTimeText } from '../../../run/clock';
import { chosenSite, useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { call } from '../../../shell/bridge/call';
import { LevelBadge } from '../../../shell/ui/kit';
import { capitalised } from '../../../shell/ui/wording';
import { Prose } from './step';

/** Of a longer route, only this many places are named at each end. */
const ROUTE_ENDS = 3;
const MOST_PLAN_ROWS = 8;

/** How the selected agent stands at the end of the run. It is absent while no agent is selected. */
export function useSelectedAgent(visible: boolean): AgentStatus | undefined {
  const agent = useWorld(({ world, selectedObject: name }) =>
    world?.levels.some(({ agents }) => agents.includes(name ?? '')) ? name : undefined,
  );
  const version = useWorld(({ status, proposal }) =>
    [
      status?.revision,
      status?.time,
      status?.level,
      status?.inFocus?.includes(agent ?? ''),
      proposal?.turn.actions.length,
    ].join(),
  );
  const answer = useAnswer(visible && agent ? `${agent} ${version}` : undefined, async () => {
    const site = chosenSite();
    return { agent, status: await call('world.agent', { agent: site ? `${site}/${agent}` : `${agent}` }) };
  });
  return agent && answer?.agent === agent ? answer.status : undefined;
}

/** `isNamedAbove` says that the panel's heading already has the agent's name. */
export function AgentSections({ status, isNamedAbove }: { status: AgentStatus; isNamedAbove?: boolean }): ReactNode {
  const { name, level, place, position, action, route, goal, plan, idle } = status;
  const now = useWorld((state) => state.end);
  const isPast = useWorld((state) => state.moment !== 'now');
  const rows = runsOf(plan);
  return (
    <>
      <Section title={isNamedAbove ? 'Where' : 'Agent'}>
        <p className="agent-line selectable" data-testid="agent-status" data-level={level}>
          {!isNamedAbove && <strong>{name}</strong>} {level > 0 && <LevelBadge level={level} />}{' '}
          {place && `at ${place} `}
          <span className="muted">
            {position && `(${position.map((metres) => metres.toFixed(1)).join(', ')})`}
            {isPast && ` · at the end of the run, ${worldTimeText(now)}`}
          </span>
        </p>
      </Section>
      {action && (
        <Section title="Doing">
          <p className="agent-line selectable" title={action.text}>
            {wordsOf(action)}{' '}
            <span className="muted">
              · {shortTime(action.start)}{' '}
              {action.end === undefined ? 'until the game reports on it' : `to ${shortTime(action.end)}`}
            </span>
          </p>
        </Section>
      )}
      {idle && (
        <Section title="Idle">
          <p className="agent-line selectable">
            <Prose text={`${capitalised(idle.reason)}.`} />
          </p>
        </Section>
      )}
      {goal && (
        <Section title="Goal">
          <p className="agent-line selectable">
            <code>{goal.text}</code>
          </p>
        </Section>
      )}
      {route.length > 0 && (
        <Section title="Route">
          <p className="agent-line selectable">{routeText(route)}</p>
        </Section>
      )}
      {rows.length > 0 && (
        <Section title="Plan">
          <ol className="agent-line agent-plan selectable" aria-label="Plan">
            {rows.slice(0, MOST_PLAN_ROWS).map(({ last, count }, at) => (
              <li key={at} title={last.text}>
                {count > 1 && <span className="muted">{counted(count, 'action')}, the last: </span>}
                {wordsOf(last)}
              </li>
            ))}
            {rows.length > MOST_PLAN_ROWS && <li className="muted">and more</li>}
          </ol>
        </Section>
      )}
    </>
  );
}

/** The timeline shows the day. */
function shortTime(time: number): string {
  return worldTimeText(time).replace(/^day \d+, /, '');
}

function wordsOf({ sentence, text }: Action): ReactNode {
  return sentence ?? <code>{text}</code>;
}

function routeText(route: string[]): string {
  const left = route.length - 2 * ROUTE_ENDS;
  const places = left > 1 ? [...route.slice(0, ROUTE_ENDS), `${left} more`, ...route.slice(-ROUTE_ENDS)] : route;
  return places.join(' → ');
}

/** Joins the actions of one name that follow each other, such as the steps of a walk. */
function runsOf(plan: Action[]): { last: Action; count: number }[] {
  const runs: { last: Action; count: number }[] = [];
  for (const action of plan) {
    const run = runs.at(-1);
    if (run?.last.name === action.name) Object.assign(run, { last: action, count: run.count + 1 });
    else runs.push({ last: action, count: 1 });
  }
  return runs;
}
