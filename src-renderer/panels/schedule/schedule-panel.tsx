import { CalendarClock, Plus, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AgentKind } from '../../../src-main/engine/tools/language/forms/forms-model';
import type { KindOfDay } from '../../../src-main/engine/tools/profile/typical-day';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { showPanel } from '../../shell/frame/layout';
import { Banner, Button, EmptyState, Spacer, Spinner, Toolbar } from '../../shell/ui/kit';
import { asSentence, figureText, percent } from '../../shell/ui/wording';
import { END } from '../forms/list-guard';
import { FormPanel, type Model, NameSelect, SourceLink, Unbroken } from '../forms/parts';
import { change, useForms } from '../forms/store';
import { NEW_CLOCK, NOTHING } from '../forms/values';
import { DayColumns, Ruler } from './day-chart';
import { hoursOf } from './hours';
import { barId, RoutineBar } from './routine-bar';
import { RoutineForm } from './routine-form';
import { type DayOnShow, useTypicalDay } from './typical-day';
import './schedule.css';

export default function SchedulePanel({ visible }: { visible: boolean }): ReactNode {
  return <FormPanel visible={visible}>{(model) => <Schedules model={model} visible={visible} />}</FormPanel>;
}

function Schedules({ model, visible }: { model: Model; visible: boolean }): ReactNode {
  const { agentKinds, settings } = model;
  const [chosen, setChosen] = useState<string>();
  const [selected, setSelected] = useState<{ index: number; isNew?: boolean }>();
  const names = agentKinds.map(({ name }) => name);
  const sites = settings.sites?.map(({ name }) => name) ?? [];
  const siteOnShow = useWorld((state) => state.site);
  const [chosenSite, setChosenSite] = useState('');
  const site = sites.includes(chosenSite) ? sites.indexOf(chosenSite) : siteOnShow;
  const run = useTypicalDay(names, site, visible && names.length > 0 && settings.clock !== undefined);
  const indicesOf = ({ within }: AgentKind): number[] =>
    [...settings.goals.keys()].filter((index) => within.includes(settings.goals[index].agents));
  const kind =
    agentKinds.find(({ name }) => name === chosen) ??
    agentKinds.find((each) => indicesOf(each).length > 0) ??
    agentKinds.at(0);
  if (!kind) {
    return (
      <EmptyState
        icon={CalendarClock}
        title="Nobody acts yet"
        action={<Button onClick={() => showPanel('rules')}>Show Rules</Button>}
      >
        Choose in the Rules panel which types are agents. Each of them then has a schedule here.
      </EmptyState>
    );
  }
  const shown = indicesOf(kind);
  const current = selected && shown.includes(selected.index) ? selected.index : shown.at(0);
  const neighbour = (index: number, step: number): number | undefined => shown[shown.indexOf(index) + step];
  const day = run.day?.kinds.find((each) => each.kind === kind.name);
  const select = (index: number, isNew = false): void => {
    setChosen(kind.name);
    setSelected({ index, isNew });
  };
  const add = async (): Promise<void> => {
    const value = { agents: kind.name, from: '09:00', to: '17:00', goal: NOTHING };
    const isAdded = await change(...(settings.clock ? [] : [NEW_CLOCK]), { path: ['goals', END], value });
    if (isAdded) select((useForms.getState().model?.settings?.goals.length ?? 0) - 1, true);
  };
  const move = async (index: number, to: number | undefined): Promise<void> => {
    const hadFocus = document.activeElement?.id === barId(index);
    if (to === undefined || !(await change({ path: ['goals', index], moveTo: to }))) return;
    select(to);
    if (hadFocus) requestAnimationFrame(() => document.getElementById(barId(to))?.focus());
  };
  const remove = (index: number): void => {
    setChosen(kind.name);
    void change({ path: ['goals', index] });
  };
  return (
    <>
      <Toolbar label="Schedule">
        <span className="muted">The day of</span>
        <NameSelect label="Type of agent" value={kind.name} names={names} onChange={setChosen} />
        {sites.length > 1 && settings.clock && (
          <>
            <span className="muted">at</span>
            <NameSelect label="Site to run" value={sites[site] ?? sites[0]} names={sites} onChange={setChosenSite} />
          </>
        )}
        <Button icon={Plus} onClick={add}>
          Add routine
        </Button>
        <Spacer />
        {settings.clock && <RunNote run={run} day={day} />}
      </Toolbar>
      {!settings.clock && (
        <Banner tone="info" actions={<Button onClick={() => change(NEW_CLOCK)}>Add a clock</Button>}>
          This world has no clock, so its goals apply at all times.
        </Banner>
      )}
      <div className="forms-page schedule" data-stale={run.isStale}>
        <Ruler title="Routines" legend={day && shown.length > 0 ? 'goal held' : undefined} />
        {shown.map((index) => {
          const routine = settings.goals[index];
          const name = routine.goal === NOTHING ? 'No goal yet' : routine.goal;
          const problem = model.problems.find(
            ({ path, severity }) => path[0] === 'goals' && path[1] === index && severity !== 'hint',
          );
          return (
            <div key={index} className="schedule-row" data-selected={index === current}>
              <button type="button" className="schedule-label" tabIndex={-1} onClick={() => select(index)}>
                <span className={routine.goal === NOTHING ? 'muted' : 'mono'}>
                  {problem && <TriangleAlert size={12} className="ui-fault" aria-label={problem.message} />}{' '}
                  <Unbroken text={name} />
                </span>
                {routine.when && (
                  <small className="muted mono">
                    when <Unbroken text={routine.when} />
                  </small>
                )}
                {routine.agents !== kind.name && <small className="muted">for every {routine.agents}</small>}
              </button>
              <div className="schedule-track">
                <RoutineBar
                  {...{ index, name }}
                  hours={hoursOf(routine)}
                  isSelected={index === current}
                  onSelect={() => select(index)}
                  onReorder={(step) => move(index, neighbour(index, step))}
                  onRemove={() => remove(index)}
                />
                <DayColumns
                  values={day?.held[index] ?? []}
                  top={1}
                  describe={(share) => `held for ${percent(share)} of them`}
                />
              </div>
            </div>
          );
        })}
        <p className="schedule-note muted">
          {shown.length === 0
            ? `A ${kind.name} has no routine, and does whatever it can, by weight. A routine is a goal for some hours of the day.`
            : 'The highest routine that applies comes first. The green columns show for how many agents its goal really held.'}
        </p>
        {day && day.actions.length > 0 && <Deeds model={model} day={day} />}
      </div>
      {current !== undefined && (
        <RoutineForm
          key={current}
          model={model}
          index={current}
          up={neighbour(current, -1)}
          down={neighbour(current, 1)}
          isNew={selected?.isNew === true}
          onMove={(to) => move(current, to)}
          onRemove={() => remove(current)}
          onAssign={(agents) => {
            setChosen(agents);
            setSelected({ index: current });
          }}
        />
      )}
    </>
  );
}

function RunNote({
  run: { day: whole, fault, isRunning, isStale },
  day,
}: {
  run: DayOnShow;
  day?: KindOfDay;
}): ReactNode {
  const days = whole?.days ?? 0;
  const span = days < 1 ? counted(Number((days * 24).toFixed(1)), 'hour') : counted(Number(days.toFixed(1)), 'day');
  if (isRunning) {
    return (
      <span className="schedule-status muted" role="status">
        <Spinner /> {isStale ? 'Running the world' : `Running, ${span} so far`}
      </span>
    );
  }
  const followed = day && (day.followed < day.count ? `${day.followed} of ` : '') + counted(day.count, 'agent');
  const ran = `Ran ${span}${whole?.site ? ` of ${whole.site}` : ''} with ${followed}`;
  return (
    <span className="schedule-status muted" role="status">
      {fault ? asSentence(`no run: ${fault}`) : ran}
    </span>
  );
}

function Deeds({ model, day }: { model: Model; day: KindOfDay }): ReactNode {
  return (
    <section aria-label="What they did" className="schedule-deeds">
      <Ruler title="What they did" />
      {day.actions.map(({ name, perDay, times }) => (
        <div key={name} className="schedule-row">
          <span className="schedule-deed">
            <SourceLink place={model.actions.find((action) => action.name === name)?.place}>{name}</SourceLink>
            <small className="muted">{figureText(Number(perDay.toPrecision(2)))} a day</small>
          </span>
          <div className="schedule-track">
            <DayColumns
              values={times}
              top={Math.max(...times.map(Number))}
              describe={(mean) => `${figureText(mean)} for each agent`}
            />
          </div>
        </div>
      ))}
    </section>
  );
}
