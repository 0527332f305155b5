import { type ReactNode, useState } from 'react';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { worldTimeText } from '../../run/clock';
import type { ChangeOrder } from '../../run/directing';
import { changeWorld } from '../../run/directing';
import { CHANGE_ICONS, CREATION_ICON } from '../../run/outside-change';
import { useRepertoire } from '../../run/repertoire';
import { useWorld } from '../../run/store';
import { showPanel } from '../../shell/frame/layout';
import { useAttempts } from '../../shell/ui/attempt';
import { Select, TextInput } from '../../shell/ui/inputs';
import { Banner, Button, Spinner } from '../../shell/ui/kit';
import { useDirect } from './store';

type Kind = ChangeOrder['kind'];

const VERBS: Record<Kind, string> = {
  set: 'Set',
  reveal: 'Reveal',
  spawn: 'Spawn',
  create: 'Create',
  retire: 'Retire',
};

/** A form for each outside change. */
export function ChangePage({ world }: { world: WorldView }): ReactNode {
  return (
    <div className="direct-page">
      <SetForm />
      <RevealForm hasClock={world.clock !== undefined} />
      <SpawnForm />
      <CreateForm />
      <RetireForm world={world} />
      <p className="direct-note">
        A change enters the history now, and binds every alibi found later. To move somebody, set the new place:{' '}
        <code>(at ann mill)</code>.
      </p>
    </div>
  );
}

/** `order` is absent until the form has been filled in. */
function ChangeForm({ kind, order, children }: { kind: Kind; order?: ChangeOrder; children: ReactNode }): ReactNode {
  const { attempt, refusal, isBusy } = useAttempts();
  const [done, setDone] = useState<{ text: string; revision: number }>();
  const isDone = useWorld(({ status }) => done !== undefined && status?.revision === done.revision);
  const Icon = kind === 'create' ? CREATION_ICON : CHANGE_ICONS[kind];
  const submit = async (given: ChangeOrder): Promise<void> => {
    setDone(undefined);
    const heldAt = (await changeWorld(given))?.heldAt;
    const { time = 0, revision = 0 } = useWorld.getState().status ?? {};
    const bound = heldAt === undefined ? '' : ` It held at ${worldTimeText(heldAt)}.`;
    setDone({ text: `Entered in the history at ${worldTimeText(time)}.${bound}`, revision });
  };
  return (
    <form
      aria-label={VERBS[kind]}
      onSubmit={(event) => {
        event.preventDefault();
        if (order) void attempt(submit(order));
      }}
    >
      <div className="direct-row">
        <Button type="submit" className="direct-verb" disabled={!order || isBusy}>
          {isBusy ? <Spinner /> : <Icon size={14} />}
          {VERBS[kind]}
        </Button>
        {children}
      </div>
      {refusal}
      {isDone && done && <Banner tone="success">{done.text}</Banner>}
    </form>
  );
}

/** Returns the attribute that gives a form's field the focus, if a command asked for that kind of change. */
function useFocusFor(kind: Kind): { 'data-autofocus'?: true } {
  return useDirect((state) => state.change === kind) ? { 'data-autofocus': true } : {};
}

function SetForm(): ReactNode {
  const [effect, setEffect] = useState('');
  return (
    <ChangeForm kind="set" order={effect.trim() ? { kind: 'set', effect } : undefined}>
      <TextInput
        label="Fact or number to set"
        className="mono"
        placeholder="(fact …) or (not (fact …))"
        title="A fact, (not (fact …)) or (assign (number …) 5)"
        value={effect}
        onChange={setEffect}
        {...useFocusFor('set')}
      />
    </ChangeForm>
  );
}

function RevealForm({ hasClock }: { hasClock: boolean }): ReactNode {
  const [condition, setCondition] = useState('');
  const [time, setTime] = useState('');
  const order: ChangeOrder = { kind: 'reveal', condition, time: time.trim() || 'now' };
  return (
    <ChangeForm kind="reveal" order={condition.trim() ? order : undefined}>
      <TextInput
        label="Fact to reveal"
        className="mono"
        placeholder="(what a witness saw)"
        value={condition}
        onChange={setCondition}
        {...useFocusFor('reveal')}
      />
      <span className="muted">at</span>
      <TextInput
        label="When it held"
        className="direct-time"
        placeholder="now"
        title={hasClock ? 'As 02:00 or day 2 02:00' : 'World seconds'}
        value={time}
        onChange={setTime}
      />
    </ChangeForm>
  );
}

function SpawnForm(): ReactNode {
  const repertoire = useRepertoire();
  const pools = repertoire?.pools ?? [];
  const [chosen, setChosen] = useState('');
  const [effect, setEffect] = useState('');
  const focus = useFocusFor('spawn');
  const pool = pools.includes(chosen) ? chosen : pools.at(0);
  if (pool === undefined) {
    return (
      <ChangeForm kind="spawn">
        {repertoire && (
          <>
            <span className="muted">Agents that arrive later wait in a pool.</span>
            <Button onClick={() => showPanel('rules')}>Add one in Rules</Button>
          </>
        )}
      </ChangeForm>
    );
  }
  return (
    <ChangeForm kind="spawn" order={{ kind: 'spawn', pool, effect: effect.trim() || undefined }}>
      <Select<string>
        label="Pool"
        value={pool}
        options={pools.map((value) => ({ value, label: value }))}
        onChange={setChosen}
      />
      <TextInput
        label="More facts about the new agent"
        className="mono direct-long"
        placeholder="optionally (a fact about ?self)"
        value={effect}
        onChange={setEffect}
        {...focus}
      />
    </ChangeForm>
  );
}

function CreateForm(): ReactNode {
  const types = useRepertoire()?.types ?? [];
  const [chosen, setChosen] = useState('');
  const [name, setName] = useState('');
  const [effect, setEffect] = useState('');
  const type = types.includes(chosen) ? chosen : '';
  const order: ChangeOrder = {
    kind: 'create',
    type,
    name: name.trim() || undefined,
    effect: effect.trim() || undefined,
  };
  return (
    <ChangeForm kind="create" order={type ? order : undefined}>
      <Select<string>
        label="Type to create"
        value={type}
        options={[{ value: '', label: 'Choose a type' }, ...types.map((value) => ({ value, label: value }))]}
        onChange={setChosen}
        {...useFocusFor('create')}
      />
      <TextInput
        label="Name of the new object"
        className="direct-time"
        placeholder="a name"
        value={name}
        onChange={setName}
      />
      <TextInput
        label="Facts about the new object"
        className="mono direct-long"
        placeholder="(its first facts, about ?self)"
        value={effect}
        onChange={setEffect}
      />
    </ChangeForm>
  );
}

function RetireForm({ world }: { world: WorldView }): ReactNode {
  const absent = new Set(useWorld((state) => state.status?.absent));
  const present = (world.levels.at(-1)?.agents ?? []).filter((name) => !absent.has(name));
  const [chosen, setChosen] = useState('');
  const agent = present.includes(chosen) ? chosen : '';
  return (
    <ChangeForm kind="retire" order={agent ? { kind: 'retire', agent } : undefined}>
      <Select<string>
        label="Agent to retire"
        value={agent}
        options={[{ value: '', label: 'Choose an agent' }, ...present.map((value) => ({ value, label: value }))]}
        onChange={setChosen}
        {...useFocusFor('retire')}
      />
    </ChangeForm>
  );
}
