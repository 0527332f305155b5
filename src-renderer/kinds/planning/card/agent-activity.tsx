import type { ReactNode } from 'react';
import type { AgentStatus } from '../../../../src-main/api/agent-types';
import type { Action } from '../../../../src-main/engine/regions/events';
import { useAnswer } from '../../../run/answer';
import { worldTimeText } from '../../../run/clock';
import { chosenSite, useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { call } from '../../../shell/bridge/call';
import { LevelBadge } from '../../../shell/ui/kit';
import { capitalised } from '../../../shell/ui/wording';
import { Prose } from '../inspector/step';

/** Of a longer route, only this many places are named at each end. */
const ROUTE_ENDS = 3;
const MOST_PLAN_ROWS = 8;

/** How an agent stands at the end of the run. */
function useAgentStatus(agent: string): AgentStatus | undefined {
  const version = useWorld(({ status, proposal }) =>
    [
      status?.revision,
      status?.time,
      status?.level,
      status?.inFocus?.includes(agent),
      proposal?.turn.actions.length,
    ].join(),
  );
  return useAnswer(`${agent} ${version}`, () => {
    const site = chosenSite();
    return call('world.agent', { agent: site ? `${site}/${agent}` : agent });
  });
}

/** Where an agent is, what it does or why it does nothing, and its goal and plan. */
export function AgentActivity({ name }: { name: string }): ReactNode {
  const status = useAgentStatus(name);
  const now = useWorld((state) => state.end);
  const isPast = useWorld((state) => state.time < state.end && !state.playing);
  if (!status) return <div />;
  const { level, place, position, action, route, goal, plan, idle, body } = status;
  const awaited = body ? 'until it arrives' : 'until the game reports on it';
  const rows = runsOf(plan);
  return (
    <dl className="card-activity selectable">
      <Row title="Now">
        <span
          data-testid="agent-status"
          data-level={level}
          title={position?.map((metres) => `${metres.toFixed(1)} m`).join(', ')}
        >
          {level > 0 ? <LevelBadge level={level} /> : body === 'indoors' ? 'Indoors' : 'Not in the world'}{' '}
          {place && `at ${place} `}
          {level > 0 && !place && <span className="muted">no place at this level </span>}
          {isPast && <span className="muted">· at the end of the run, {worldTimeText(now)}</span>}
        </span>
      </Row>
      {action && (
        <Row title="Doing">
          <span title={action.text}>{wordsOf(action)}</span>{' '}
          <span className="muted">
            · {shortTime(action.start)} {action.end === undefined ? awaited : `to ${shortTime(action.end)}`}
          </span>
        </Row>
      )}
      {idle && (
        <Row title="Idle">
          <Prose text={`${capitalised(idle.reason)}.`} />
        </Row>
      )}
      {goal && (
        <Row title="Goal">
          <code>{goal.text}</code>
        </Row>
      )}
      {route.length > 0 && <Row title="Route">{routeText(route)}</Row>}
      {rows.length > 0 && (
        <Row title="Plan">
          <ol aria-label="Plan">
            {rows.slice(0, MOST_PLAN_ROWS).map(({ last, count }, at) => (
              <li key={at} title={last.text}>
                {count > 1 && <span className="muted">{counted(count, 'action')}, the last: </span>}
                {wordsOf(last)}
              </li>
            ))}
            {rows.length > MOST_PLAN_ROWS && <li className="muted">and more</li>}
          </ol>
        </Row>
      )}
    </dl>
  );
}

function Row({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{title}</dt>
      <dd>{children}</dd>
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
