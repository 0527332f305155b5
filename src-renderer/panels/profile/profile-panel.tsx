import { Gauge, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { ProfileRequest } from '../../../src-main/engine/tools/profile/profile';
import { useWorkspace } from '../../shell/project/store';
import { Select } from '../../shell/ui/inputs';
import { Banner, Button, EmptyState, Toolbar } from '../../shell/ui/kit';
import { ProgressRow } from '../../shell/ui/measuring';
import { asSentence } from '../../shell/ui/wording';
import { FormPanel, type Model } from '../forms/parts';
import { Report } from './report';
import { profileWorld, useProfile } from './store';
import './profile.css';

/** The second length in each list is the engine's default. */
const DAYS = { '6 hours': 1 / 4, '2 days': 2, '7 days': 7, '30 days': 30 };
const TURNS = { '10 turns': 10, '50 turns': 50, '200 turns': 200, '1,000 turns': 1000 };

export default function ProfilePanel({ visible }: { visible: boolean }): ReactNode {
  return <FormPanel visible={visible}>{(model) => <Profiler model={model} />}</FormPanel>;
}

function Profiler({ model: { settings } }: { model: Model }): ReactNode {
  const { seconds, watch, running, result, fault } = useProfile();
  const isStale = useWorkspace(({ source }) => result !== undefined && source !== result.source);
  const { clock, levels, observer } = settings;
  const unit = clock?.daySeconds ?? Math.max(...levels.map(({ turnSeconds }) => turnSeconds));
  const lengths = Object.entries(clock ? DAYS : TURNS).map(([label, units]) => ({ label, value: units * unit }));
  const watches: { value: NonNullable<ProfileRequest['watch']>; label: string }[] = [
    { value: 'visits', label: 'with four visits' },
    ...(observer.path.length > 0 ? [{ value: 'path' as const, label: "along the observer's path" }] : []),
    ...levels.map((_, index) => ({ value: index + 1, label: `at level ${index + 1}` })),
  ];
  // An edit of the project may take away what was chosen.
  const isOffered =
    lengths.some(({ value }) => value === (seconds ?? value)) &&
    watches.some(({ value }) => value === (watch ?? value));
  useEffect(() => {
    if (!isOffered) useProfile.setState({ seconds: undefined, watch: undefined });
  }, [isOffered]);
  return (
    <>
      <Toolbar label="Profile">
        {running ? (
          <Button icon={Square} onClick={() => running.stop.abort()}>
            Stop
          </Button>
        ) : (
          <Button variant="primary" icon={Gauge} onClick={profileWorld}>
            Profile
          </Button>
        )}
        <Select
          label="Length of the run"
          value={seconds ?? lengths[1].value}
          options={lengths}
          onChange={(value) => useProfile.setState({ seconds: value })}
        />
        {levels.length > 1 && (
          <Select
            label="Observer"
            value={watch ?? 'visits'}
            options={watches}
            onChange={(value) => useProfile.setState({ watch: value })}
          />
        )}
      </Toolbar>
      {running && <ProgressRow progress={running.progress} />}
      {fault && <Banner tone="error">{asSentence(fault)}</Banner>}
      {isStale && !running && (
        <Banner tone="warning">The project has changed since this profile, so its links may be off.</Banner>
      )}
      {result ? (
        <Report profile={result.profile} isRunning={running !== undefined} />
      ) : (
        <EmptyState icon={Gauge} title="Where does a run's time go?">
          A profile runs the world afresh in the background. It tells what each action, goal and alibi costs, which
          goals failed, and which actions never ran.
        </EmptyState>
      )}
    </>
  );
}
