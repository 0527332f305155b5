/** Tells a turn agent by agent, down the page. It suits many agents, long alibis and a narrow panel. */
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AlibiStepView, TurnDetail, TurnView } from '../../../../src-main/engine/regions/planning/site/views';
import { worldTimeText } from '../../../run/clock';
import { outsideChangeText } from '../../../run/outside-change';
import { selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { LevelBadge } from '../../../shell/ui/kit';
import { AgentButton, tint, UntoldAgents } from './alibi-table';
import { type ErrandLine, errandsByAgent, type TimedStep } from './errand-list';
import { Step } from './step';
import type { AddedStep } from './story';
import { groupWalks, walkText } from './walks';

/** Further events wait behind a button. */
const MOST_EVENTS = 4;
/** A walk of fewer steps than this is not worth folding in an alibi that was searched for. */
const SHORTEST_FOLDED = 3;

/** The selected agent comes first, then the turn's events, and then the other agents, the most notable first. */
export function AgentStories({ detail, added }: { detail: TurnDetail; added: AddedStep[] }): ReactNode {
  const { turn, agents, untoldAgents = 0 } = detail;
  const laneCount = useWorld((state) => state.world?.lanes.length) ?? 0;
  const hasErrands = useWorld(({ world }) => world?.levels[turn.level - 1]?.isErrandLevel);
  const selected = useWorld((state) => state.selectedObject);
  const errands = hasErrands ? errandsByAgent(detail) : undefined;
  const marks = new Map(added.map(({ step, number }) => [step, number]));
  const storyOf = (agent: string): ReactNode => (
    <section key={agent} aria-label={agent}>
      <AgentButton agent={agent} />
      {errands ? (
        errands.get(agent)?.map((line) => <Errand key={line.time} line={line} level={turn.level} />)
      ) : (
        <Explanation agent={agent} detail={detail} marks={marks} />
      )}
    </section>
  );
  return (
    <div className="alibi-stories" style={tint(turn.level + 1)}>
      {agents.filter((agent) => agent === selected).map(storyOf)}
      <Events turns={turn.alibi ?? []} />
      {agents.filter((agent) => agent !== selected).map(storyOf)}
      <UntoldAgents untold={untoldAgents} idle={laneCount - agents.length - untoldAgents} />
    </div>
  );
}

function Events({ turns }: { turns: TurnView[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const events = turns.flatMap(({ id, start, change }) => (change ? [{ id, start, change }] : []));
  if (events.length === 0) return null;
  const shown = isOpen ? events : events.slice(0, MOST_EVENTS);
  return (
    <section aria-label="Events">
      <strong>Events</strong>
      {shown.map(({ id, start, change }) => (
        <Line key={id} lead={<Time time={start} turnId={id} />}>
          <span className="selectable">{outsideChangeText(change)}</span>
        </Line>
      ))}
      {shown.length < events.length && (
        <button type="button" className="alibi-crumb" onClick={() => setOpen(true)}>
          {counted(events.length - shown.length, 'more event')}
        </button>
      )}
    </section>
  );
}

function Line({ lead, level, children }: { lead?: ReactNode; level?: number; children: ReactNode }): ReactNode {
  return (
    <div className="alibi-line" style={level ? tint(level) : undefined}>
      <span className="alibi-lead">{lead}</span>
      <div>{children}</div>
    </div>
  );
}

/** A deed or a trip of an errand turn. */
function Errand({ line: { said, time, steps }, level }: { line: ErrandLine; level: number }): ReactNode {
  const lead = <Time time={time} turnId={steps.at(0)?.turnId} />;
  const title = said.sentence ?? (steps.length > 0 ? walkText(steps.map(({ step }) => step)) : '');
  return (
    <Line lead={lead} level={level}>
      {said.isTrip && steps.length > 0 ? (
        <Walk title={title} count={steps.length}>
          <div style={tint(level + 1)}>
            {steps.map((each) => (
              <WayStep key={each.turnId} {...each} />
            ))}
          </div>
        </Walk>
      ) : (
        <Step step={said} />
      )}
    </Line>
  );
}

/** What a turn said of an agent, and below it the agent's steps in the alibi. */
function Explanation({
  agent,
  detail,
  marks,
}: {
  agent: string;
  detail: TurnDetail;
  marks: Map<AlibiStepView, number>;
}): ReactNode {
  const { turn, steps, alibi } = detail;
  const own = (among: AlibiStepView[]): AlibiStepView[] => among.filter((step) => step.agent === agent);
  const finer = (alibi?.turns ?? []).flatMap(({ id, steps: all }) => own(all).map((step) => ({ step, turnId: id })));
  const lineOf = ({ step, turnId }: (typeof finer)[number]): ReactNode => (
    <div key={`${turnId} ${step.text}`} className="alibi-finer">
      <Step step={step} mark={marks.get(step)} />
      <button
        type="button"
        aria-label="Go down to this turn"
        title="Go down to this turn"
        onClick={() => selectTurn(turnId)}
      >
        <ChevronRight size={13} />
      </button>
    </div>
  );
  return (
    <>
      <Line
        lead={
          <>
            <LevelBadge level={turn.level} /> {detail.parentId === undefined ? 'said' : 'step'}
          </>
        }
        level={turn.level}
      >
        {own(steps).map((step) => (
          <Step key={step.text} step={step} mark={marks.get(step)} />
        ))}
        {own(steps).length === 0 && <span className="alibi-idle">idle</span>}
      </Line>
      {finer.length > 0 && (
        <Line
          lead={
            <>
              <LevelBadge level={turn.level + 1} /> alibi
            </>
          }
        >
          {groupWalks(finer).map((walk) =>
            walk.length < SHORTEST_FOLDED ? (
              walk.map(lineOf)
            ) : (
              <Walk
                key={walk[0].turnId}
                title={
                  <>
                    {walk.map(
                      ({ step }) =>
                        marks.has(step) && (
                          <span key={marks.get(step)} className="alibi-mark">
                            {marks.get(step)}
                          </span>
                        ),
                    )}
                    {walkText(walk.map(({ step }) => step))}
                  </>
                }
                count={walk.length}
              >
                {walk.map(lineOf)}
              </Walk>
            ),
          )}
        </Line>
      )}
    </>
  );
}

/** A walk in one line, which unfolds into its steps. */
function Walk({ title, count, children }: { title: ReactNode; count: number; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="alibi-step alibi-walk" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span>{title}</span> <small>{counted(count, 'step')}</small>
        {isOpen ? <ChevronDown size={12} /> : <ChevronRight size={12} />}
      </button>
      {isOpen && <div className="alibi-way">{children}</div>}
    </>
  );
}

/** The heading above gives the day, so a line gives only the time of day. */
function Time({ time, turnId }: { time: number; turnId: number | undefined }): ReactNode {
  const whole = worldTimeText(time);
  const text = whole.split(', ').at(-1);
  if (turnId === undefined) return text;
  return (
    <button type="button" title={`${whole}\nGo down to this turn`} onClick={() => selectTurn(turnId)}>
      {text}
    </button>
  );
}

function WayStep({ step, time, turnId }: TimedStep): ReactNode {
  const isShown = useWorld((state) => state.shownTurnId === turnId);
  return (
    <button
      type="button"
      className="alibi-step"
      data-shown={isShown}
      data-action={step.text}
      title={`${worldTimeText(time)}: ${step.text}\nGo down to this turn`}
      onClick={() => selectTurn(turnId)}
    >
      {walkText([step])}
    </button>
  );
}
