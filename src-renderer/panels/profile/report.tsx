import { type ReactNode, useState } from 'react';
import type { Profile } from '../../../src-main/engine/tools/profile/profile';
import { counted, durationText } from '../../run/wording';
import { Button, LevelBadge } from '../../shell/ui/kit';
import { FigureTiles, type HeadlineFigure } from '../../shell/ui/measuring';
import { asSentence, figureText, percent } from '../../shell/ui/wording';
import { Line, Section, SourceLink } from '../forms/parts';

const FIRST_ROWS = 8;
const MORE_ROWS = 100;

const PARTS: Record<keyof Profile['parts'], [name: string, hint: string]> = {
  actions: ['Actions', 'Weighing, checking and applying actions'],
  goals: ['Goals', 'Finding plans, and checking that they still work'],
  alibis: ['Alibis', 'Raising the level'],
  trips: ['Trips', 'Drawing and ending the trips of the errand level'],
  rules: ['Rules', 'Testing and firing rules'],
  other: ['The rest', 'Choosing turns, waking agents, and keeping the history'],
};

function costText(milliseconds: number): string {
  if (milliseconds >= 1000) return `${figureText(milliseconds / 1000)} s`;
  return milliseconds >= 1 || milliseconds === 0
    ? `${figureText(milliseconds)} ms`
    : `${Math.round(milliseconds * 1000)} µs`;
}

export function Report({ profile, isRunning }: { profile: Profile; isRunning: boolean }): ReactNode {
  const { seconds, milliseconds, parts, isGrounded, levelCount, failedGoals, neverRan } = profile;
  const badge = (level: number): ReactNode => isGrounded && <LevelBadge level={level} />;
  const shares = Object.entries(PARTS).flatMap(([part, [name, hint]]): HeadlineFigure[] => {
    const spent = parts[part as keyof Profile['parts']];
    return spent > 0 ? [[name, hint, percent(spent / milliseconds)]] : [];
  });
  const total: HeadlineFigure = [
    `${durationText(seconds)} took`,
    'Processor time, on this machine',
    costText(milliseconds),
  ];
  const hasSites = new Set(profile.alibis.map(({ site }) => site)).size > 1;
  return (
    <div className="forms-page profile">
      <Section
        title="Cost"
        about={profile.stopped ? (isRunning ? 'So far.' : 'The run was stopped early.') : undefined}
      >
        <FigureTiles figures={[total, ...shares]} />
      </Section>
      <Section title="Goals that failed" about={failedGoals.length === 0 ? 'None did.' : undefined}>
        {failedGoals.map(({ text, place, times, agentCount, agent, reason, firstAt }) => (
          <div key={`${text} ${place?.file} ${place?.line} ${place?.column}`}>
            <SourceLink place={place}>{text}</SourceLink>
            <p className="muted selectable">
              {counted(times, 'time')}, for {counted(agentCount, 'agent')}. Most for {agent}, from {firstAt}.{' '}
              {asSentence(reason)}
            </p>
          </div>
        ))}
      </Section>
      <Section
        title={profile.stopped && isRunning ? 'Actions that have yet to run' : 'Actions that never ran'}
        about={neverRan.length === 0 ? 'All of them ran.' : undefined}
      >
        {neverRan.length > 0 && (
          <Line>
            {neverRan.map(({ name, level, place }) => (
              <span key={`${level} ${name}`} className="profile-unused">
                {badge(level)} <SourceLink place={place}>{name}</SourceLink>
              </span>
            ))}
          </Line>
        )}
      </Section>
      <Costs
        title="By action"
        about={isGrounded ? "The search for an action's finer steps, which is a part of the alibis." : PARTS.actions[1]}
        heads={['Action', 'Runs']}
        total={milliseconds}
        rows={profile.actions.map(({ name, level, place, runs, milliseconds }) => ({
          subject: (
            <>
              {badge(level)} <SourceLink place={place}>{name}</SourceLink>
            </>
          ),
          count: runs,
          milliseconds,
        }))}
      />
      <Costs
        title="By goal"
        about={profile.goals.length > 0 ? PARTS.goals[1] : 'The project has no goals.'}
        heads={['Goal', 'Searches']}
        total={milliseconds}
        rows={profile.goals.map(({ text, agents, place, searches, milliseconds }) => ({
          subject: (
            <>
              <span className="muted">{agents}</span> <SourceLink place={place}>{text}</SourceLink>
            </>
          ),
          count: searches,
          milliseconds,
        }))}
      />
      {levelCount > 1 && (
        <Costs
          title="By alibi"
          about={
            profile.alibis.length > 0
              ? 'Each rise of the level, with the turns that it explained'
              : 'The level never rose.'
          }
          heads={['Rise', 'Turns']}
          total={milliseconds}
          rows={profile.alibis.map(({ site, at, from, to, place, turns, failed, milliseconds }) => ({
            subject: (
              <>
                <SourceLink place={place}>{hasSites ? `${site}, ${at}` : at}</SourceLink> <LevelBadge level={from} /> →{' '}
                <LevelBadge level={to} /> {failed && <span className="ui-fault">failed</span>}
              </>
            ),
            count: turns,
            milliseconds,
          }))}
        />
      )}
    </div>
  );
}

interface CostsProps {
  title: string;
  about: string;
  heads: [subject: string, count: string];
  total: number;
  /** The dearest come first. */
  rows: { subject: ReactNode; count: number; milliseconds: number }[];
}

function Costs({ title, about, heads, total, rows }: CostsProps): ReactNode {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const more = rows.length > limit && (
    <Button variant="quiet" onClick={() => setLimit(limit + MORE_ROWS)}>
      Show {Math.min(rows.length - limit, MORE_ROWS)} more
    </Button>
  );
  return (
    <Section title={title} about={about} action={more}>
      {rows.length > 0 && (
        <table className="forms-table profile-table">
          <thead>
            <tr>
              <th>{heads[0]}</th>
              <th>{heads[1]}</th>
              <th>Time</th>
              <th>Of the run</th>
            </tr>
          </thead>
          <tbody>
            {[...rows.slice(0, limit).entries()].map(([index, { subject, count, milliseconds }]) => (
              <tr key={index}>
                <th scope="row">{subject}</th>
                <td>{count.toLocaleString('en')}</td>
                <td>{costText(milliseconds)}</td>
                <td
                  className="profile-share"
                  style={{ backgroundSize: `${(milliseconds / (rows[0].milliseconds || 1)) * 100}% 14px` }}
                >
                  {percent(milliseconds / total)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}
