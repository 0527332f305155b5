import { Gamepad2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReportedOutcome } from '../../../src-main/engine/regions/planning/region/control-commands';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import type { ControlStatus } from '../../../src-main/engine/studio/sites/control-status';
import { useAnswer } from '../../run/answer';
import { carryOut, reportAction, supplyFacts } from '../../run/control';
import { CHANGE_ICONS } from '../../run/outside-change';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { useAttempts } from '../../shell/ui/attempt';
import { Select, TextInput } from '../../shell/ui/inputs';
import { Banner, Button, IconButton, Spacer } from '../../shell/ui/kit';
import { AgentSelect, usePresentAgents } from './agent-select';

const OUTCOMES: [ReportedOutcome, string][] = [
  ['done', 'Done'],
  ['failed', 'Failed'],
  ['interrupted', 'Interrupted'],
];

/** Lets the designer stand in for a game, which supplies facts and carries out actions. */
export function GamePage({ world, control }: { world: WorldView; control: ControlStatus }): ReactNode {
  const offer = useAnswer('game words', () => call('world.gameWords'));
  return (
    <div className="direct-page">
      {offer && <SupplyForm supplied={offer.supplied} />}
      {offer && <CarryOutForm world={world} actions={offer.actions} control={control} />}
      <PendingList control={control} />
    </div>
  );
}

function SupplyForm({ supplied }: { supplied: { name: string; words: string[]; isNumber: boolean }[] }): ReactNode {
  const [chosen, setChosen] = useState('');
  const [text, setText] = useState('');
  const [done, setDone] = useState<number>();
  const revision = useWorld((state) => state.status?.revision);
  const { attempt, refusal, isBusy } = useAttempts();
  const word = supplied.find(({ name }) => name === chosen) ?? supplied.at(0);
  const submit = async (): Promise<void> => {
    if (!word) return;
    const isSupplied = await attempt(supplyFacts(word.name, rowsIn(text, word.isNumber)));
    setDone(isSupplied ? useWorld.getState().status?.revision : undefined);
  };
  return (
    <form
      aria-label="Supply"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <div className="direct-row">
        <Button
          type="submit"
          className="direct-verb direct-long-verb"
          icon={CHANGE_ICONS.supply}
          disabled={!word || isBusy}
        >
          Supply
        </Button>
        {word ? (
          <>
            <Select<string>
              label="What to supply"
              value={word.name}
              options={supplied.map(({ name }) => ({ value: name, label: name }))}
              onChange={setChosen}
            />
            <TextInput
              label="Facts to supply"
              className="mono"
              placeholder={
                word.words.length > 0 ? `${word.words.join(' ')}, ${word.words.join(' ')}, …` : '() for true'
              }
              title="The objects of each fact, with commas between facts. They replace those that hold."
              value={text}
              onChange={setText}
            />
          </>
        ) : (
          <span className="muted truncate">Add "supplied" to alibi.json for facts that a game knows better.</span>
        )}
      </div>
      {refusal}
      {done !== undefined && done === revision && <Banner tone="success">The world now has what you supplied.</Banner>}
    </form>
  );
}

/** Reads `ann bob, ann cy` as two rows. The last word of a number's row is its value. */
function rowsIn(text: string, isNumber: boolean): (string | number)[][] {
  return text
    .split(',')
    .filter((row) => row.trim())
    .map((row) => {
      const words: (string | number)[] = row.match(/[^\s()]+/g) ?? [];
      const value = Number(words.at(-1));
      return isNumber && Number.isFinite(value) ? words.with(-1, value) : words;
    });
}

function CarryOutForm({
  world,
  actions,
  control,
}: {
  world: WorldView;
  actions: string[];
  control: ControlStatus;
}): ReactNode {
  const { carriedOut } = control;
  const agents = usePresentAgents(world);
  const [chosen, setChosen] = useState({ action: '', agent: '' });
  const { attempt, refusal } = useAttempts();
  const action = actions.includes(chosen.action) ? chosen.action : actions.at(0);
  const agent = agents.includes(chosen.agent) ? chosen.agent : '';
  const wordsOf = (each: (typeof carriedOut)[number]): string =>
    `${each.action} by ${each.agents?.join(', ') ?? 'anyone'}`;
  const added = action === undefined ? undefined : { action, agents: agent ? [agent] : undefined };
  const isNew = added && !carriedOut.some((each) => wordsOf(each) === wordsOf(added));
  return (
    <form
      aria-label="Carry out"
      onSubmit={(event) => {
        event.preventDefault();
        if (isNew) void attempt(carryOut([...carriedOut, added]));
      }}
    >
      <div className="direct-row">
        <Button type="submit" className="direct-verb direct-long-verb" icon={Gamepad2} disabled={!isNew}>
          Carry out
        </Button>
        <Select<string>
          label="Action to carry out"
          data-autofocus
          value={action ?? ''}
          options={actions.map((value) => ({ value, label: value }))}
          onChange={(value) => setChosen({ ...chosen, action: value })}
        />
        <span className="muted">by</span>
        <AgentSelect
          label="Whose action to carry out"
          nobody="anyone"
          agents={agents}
          value={agent}
          onChange={(value) => setChosen({ ...chosen, agent: value })}
        />
      </div>
      {refusal}
      <ul className="direct-chips" aria-label="Actions that you carry out">
        {carriedOut.map((each) => (
          <li key={wordsOf(each)} className="direct-chip">
            {wordsOf(each)}
            <IconButton
              icon={X}
              label={`Stop carrying out ${wordsOf(each)}`}
              onClick={() => attempt(carryOut(carriedOut.filter((other) => other !== each)))}
            />
          </li>
        ))}
      </ul>
    </form>
  );
}

function PendingList({ control }: { control: ControlStatus }): ReactNode {
  const { pending, pendingCount, carriedOut } = control;
  const { attempt, refusal } = useAttempts();
  const report = async (text: string, outcome: ReportedOutcome): Promise<void> => {
    const { outcome: counted, reason } = await reportAction(text, outcome);
    if (reason) throw new Error(`it counts as ${counted}, since ${reason}`);
  };
  return (
    <>
      {refusal}
      <ul className="direct-list direct-pending" aria-label="Actions that wait for your report">
        {pending.map(({ text, sentence }) => (
          <li key={text} title={text}>
            <span className={sentence ? 'truncate' : 'truncate mono'}>{sentence ?? text}</span>
            <Spacer />
            {OUTCOMES.map(([outcome, label]) => (
              <Button key={outcome} onClick={() => attempt(report(text, outcome))}>
                {label}
              </Button>
            ))}
          </li>
        ))}
      </ul>
      {pendingCount > pending.length && (
        <p className="direct-note">{(pendingCount - pending.length).toLocaleString('en')} more are waiting.</p>
      )}
      {pending.length === 0 && (
        <p className="direct-note">
          {carriedOut.length > 0
            ? 'Nothing waits for your report. Play on until an agent at the finest level chooses such an action.'
            : 'An agent at the finest level that chooses an action which you carry out waits here for your report.'}
        </p>
      )}
    </>
  );
}
