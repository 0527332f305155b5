import { Check, Gamepad2, Hand, Undo2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ActionView, WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { useAnswer } from '../../run/answer';
import { worldTimeText } from '../../run/clock';
import { performAction } from '../../run/control';
import { denyAction, forceAction } from '../../run/directing';
import { acceptTurn, denyTurn, proposeTurn } from '../../run/playback';
import { useWorld } from '../../run/store';
import { durationText } from '../../run/wording';
import { call } from '../../shell/bridge/call';
import { type Attempts, useAttempts } from '../../shell/ui/attempt';
import { Checkbox, Select, TextInput } from '../../shell/ui/inputs';
import { Button, EmptyState, IconButton, Spacer } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { useDirect } from './store';

const MOST_LISTED = 2000;
const ANYONE = '';

/** Lists the actions that can be forced, beside the turn that they would go into. */
export function ActPage({ world }: { world: WorldView }): ReactNode {
  const { attempt, refusal } = useAttempts();
  const actsAtOnce = useDirect((state) => state.actsAtOnce);
  return (
    <>
      {refusal}
      <div className="direct-act">
        <Choices world={world} attempt={attempt} />
        {actsAtOnce ? <DoneAtOnce /> : <NextTurn attempt={attempt} />}
        <div className="direct-row direct-mode">
          <Checkbox
            label="Act at once"
            title="Do the action now, between two turns, as a player does"
            checked={actsAtOnce}
            onChange={(checked) => useDirect.setState({ actsAtOnce: checked })}
          />
        </div>
      </div>
    </>
  );
}

function Choices({ world, attempt }: { world: WorldView } & Pick<Attempts, 'attempt'>): ReactNode {
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState(ANYONE);
  const level = useWorld((state) => state.status?.level);
  const revision = useWorld((state) => state.status?.revision);
  const agent = world.lanes.includes(chosen) ? chosen : undefined;
  const answer = useAnswer(JSON.stringify([search, agent, level, revision]), () =>
    call('world.forcible', { search, agent, limit: MOST_LISTED }),
  );
  const actsAtOnce = useDirect((state) => state.actsAtOnce);
  const force = (text: string): void => void attempt(actsAtOnce ? performAction(text) : forceAction(text));
  const forceTyped = async (): Promise<void> => {
    const first = search.trim().startsWith('(')
      ? search
      : (await call('world.forcible', { search, agent, limit: 1 })).actions.at(0)?.text;
    if (first) force(first);
  };
  const isControlled = (name: string): boolean => world.controlled.includes(name);
  const agents = world.lanes.toSorted((one, other) => Number(isControlled(other)) - Number(isControlled(one)));
  return (
    <section>
      <div className="direct-row">
        <Select<string>
          label="Agent"
          value={agent ?? ANYONE}
          onChange={setChosen}
          options={[
            { value: ANYONE, label: 'Anyone' },
            ...agents.map((name) => ({ value: name, label: isControlled(name) ? `${name} (yours)` : name })),
          ]}
        />
        <TextInput
          label="Search the actions"
          placeholder="Search"
          title="Search the actions, or type a (call)"
          data-autofocus
          value={search}
          onChange={setSearch}
          onKeyDown={({ key }) => key === 'Enter' && search.trim() && void forceTyped()}
        />
      </div>
      {answer?.total === 0 ? (
        <EmptyState title={`No such action can run at level ${level} now`}>
          Type a call in brackets and press Enter to see why not.
        </EmptyState>
      ) : (
        <RowList
          label="Actions that can be forced"
          rows={answer?.actions ?? []}
          keyOf={({ text }) => text}
          onActivate={({ text }) => force(text)}
          rowProps={({ text, sentence }) => ({ title: sentence ? `${sentence}\n${text}` : text })}
          render={(action) => (
            <>
              {isControlled(action.agent) && <Gamepad2 size={13} className="direct-told" aria-label="Controlled" />}
              <Wording action={action} />
            </>
          )}
        />
      )}
      {answer && answer.total > MOST_LISTED && (
        <p className="direct-note">{(answer.total - MOST_LISTED).toLocaleString('en')} more: search to find them.</p>
      )}
    </section>
  );
}

function Wording({ action: { sentence, text, seconds } }: { action: ActionView }): ReactNode {
  return (
    <>
      <span className={sentence ? 'truncate' : 'truncate mono'}>{sentence ?? text}</span>
      {seconds && <small className="muted">{durationText(seconds)}</small>}
    </>
  );
}

/** The actions that were done at once since the last turn, with the rules that they set off. */
function DoneAtOnce(): ReactNode {
  const revision = useWorld((state) => state.status?.revision);
  const time = useWorld((state) => state.status?.time) ?? 0;
  const done = useAnswer(`done ${revision}`, () => call('world.doneAtOnce')) ?? [];
  if (done.length === 0) {
    return (
      <section>
        <EmptyState title="Between two turns">
          Pick an action of the finest level. It happens now and takes no time, so you can do any number.
        </EmptyState>
      </section>
    );
  }
  return (
    <section aria-label="Done at once">
      <div className="direct-row">
        <strong className="truncate">Done at {worldTimeText(time)}</strong>
      </div>
      <ul className="direct-list">
        {done.toReversed().map(({ id, action, rule }) => (
          <li key={id} title={action?.text}>
            {action ? (
              <Wording action={{ ...action, seconds: undefined }} />
            ) : (
              <span className="truncate muted">Rule: {rule}</span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function NextTurn({ attempt }: Pick<Attempts, 'attempt'>): ReactNode {
  const turn = useWorld((state) => (state.isReviewing ? state.proposal?.turn : undefined));
  if (!turn) {
    return (
      <section>
        <EmptyState title="The next turn" action={<Button onClick={proposeTurn}>Propose a turn</Button>}>
          Pick an action to force it. Whoever is in its way idles.
        </EmptyState>
      </section>
    );
  }
  return (
    <section aria-label="The next turn">
      <div className="direct-row">
        <strong className="truncate">Next turn</strong>
        <Spacer />
        <IconButton icon={Undo2} label="Deny the whole turn" onClick={denyTurn} />
        <Button icon={Check} variant="primary" onClick={acceptTurn}>
          Accept
        </Button>
      </div>
      <ul className="direct-list">
        {turn.actions
          .toSorted((one, other) => Number(other.told ?? false) - Number(one.told ?? false))
          .map((action) => (
            <li key={`${action.start} ${action.text}`} title={action.text}>
              {action.told && <Hand size={13} className="direct-told" aria-label="Forced" />}
              <Wording action={action} />
              <Spacer />
              <IconButton icon={X} label={`Deny ${action.text}`} onClick={() => attempt(denyAction(action.text))} />
            </li>
          ))}
        {turn.actions.length === 0 && <li className="muted">Everybody idles.</li>}
      </ul>
    </section>
  );
}
