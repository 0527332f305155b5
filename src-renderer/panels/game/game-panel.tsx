import './game.css';
import { Gamepad2, Pause, Play, Unplug, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GameStatus } from '../../../src-main/api/studio/attachment';
import { attachTo, detach, followGame, pauseGame, sendProject, useGame } from '../../run/game';
import { useWorld } from '../../run/store';
import { showHelp } from '../../shell/frame/help';
import type { PanelProps } from '../../shell/frame/panels';
import { useWorkspace } from '../../shell/project/store';
import { Banner, Button, EmptyState, IconButton, Spacer, Toolbar } from '../../shell/ui/kit';
import { FrameCosts } from './frame-costs';
import { STATE_TEXT } from './wording';

export default function GamePanel({ visible }: PanelProps): ReactNode {
  const attached = useGame((state) => (visible ? state.attached : undefined));
  if (!visible) return null;
  return attached ? <AttachedGame status={attached} /> : <RunningGames />;
}

function RunningGames(): ReactNode {
  const games = useGame((state) => state.games);
  if (games.length === 0)
    return (
      <EmptyState
        icon={Gamepad2}
        title="No running game lets the studio attach"
        action={<Button onClick={() => showHelp('docs/guides/attaching.md')}>Read how</Button>}
      >
        A game allows it with the option <code>attach</code>, and then shows here.
      </EmptyState>
    );
  return (
    <ul className="game-list" aria-label="Running games">
      {games.map((game) => (
        <li key={game.id}>
          <strong className="truncate">{game.name}</strong>
          <span className="muted truncate">
            {game.project}, process {game.pid}
          </span>
          <Spacer />
          <Button variant="primary" aria-label={`Attach to ${game.name}`} onClick={() => attachTo(game)}>
            Attach
          </Button>
        </li>
      ))}
    </ul>
  );
}

function AttachedGame({ status }: { status: GameStatus }): ReactNode {
  const { name, state, branchId, isFollowing, isProjectEdited, costs } = status;
  const isShown = useWorld((world) => world.branchId === branchId);
  const isPlanning = useWorkspace(({ kind }) => kind === 'planning');
  const isPaused = state === 'paused';
  return (
    <div className="game">
      <Toolbar label="Game">
        <span className="game-light" data-state={state} />
        <strong className="truncate">{name}</strong>
        <span className="muted">{STATE_TEXT[state]}</span>
        <Spacer />
        <Button icon={isPaused ? Play : Pause} onClick={() => pauseGame(!isPaused)}>
          {isPaused ? 'Resume' : 'Pause'}
        </Button>
        {isPlanning && <IconButton icon={Upload} label="Send the project to the game" onClick={sendProject} />}
        <IconButton icon={Unplug} label="Detach from the game" onClick={detach} />
      </Toolbar>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="game-body" tabIndex={0}>
        {!(isShown && isFollowing) && (
          <Banner tone="info" actions={<Button onClick={followGame}>Follow the game</Button>}>
            The panels show {isShown ? 'the past' : 'another branch'}.
          </Banner>
        )}
        {isProjectEdited && (
          <Banner tone="warning" actions={isPlanning && <Button onClick={sendProject}>Send it</Button>}>
            Your project differs from the game's.
          </Banner>
        )}
        <SentProject />
        <FrameCosts costs={costs} />
        {isPlanning && (
          <p className="muted">
            The game's own observer decides the levels. The one in the preview is only your camera.
          </p>
        )}
      </div>
    </div>
  );
}

function SentProject(): ReactNode {
  const sent = useGame((state) => state.sent);
  if (!sent) return null;
  const dismiss = <Button onClick={() => useGame.setState({ sent: undefined })}>Dismiss</Button>;
  return (
    <Banner tone={'fault' in sent ? 'error' : 'success'} actions={dismiss}>
      <div className="game-notes selectable">
        {'fault' in sent
          ? `The game keeps its project:\n${sent.fault}`
          : ['The game has taken over your project.', ...sent.notes.map((note) => `• ${note}`)].join('\n')}
      </div>
    </Banner>
  );
}
