/** The window's calls about games: attaching to one that runs, and opening what one has recorded. */

import { z } from 'zod';
import type { Job } from '../../engine/base/job';
import { Refusal } from '../../engine/base/refusal';
import { settingsText } from '../../engine/project/loading/load';
import { PROJECT_FILE } from '../../engine/project/source/source';
import { NeedsGame } from '../../engine/studio/playback/game-control';
import { GameTurnPlayhead } from '../../engine/studio/sites/game-turn-playhead';
import { QUESTIONS } from '../../engine/studio/sites/turn-playhead';
import { type Call, call, text } from '../call';
import { callNamed } from '../game';
import { jsonFilesOf } from '../journal-entries';
import { Mirror } from '../mirror';
import { readRecording } from '../recording-file';
import { Attachment } from './attachment';
import { source } from './params';
import type { Studio } from './studio';

/** These change a run, or the project's own runs, without asking its playhead. */
const NOT_FOR_GAMES = new Set(['pauseWhen', 'stopPausingWhen', 'jump', 'startTape']);

export const ATTACHING_CALLS = {
  attach: call({
    summary: 'Attaches to a running game in place of any other, and shows its run as a branch.',
    params: { id: text, name: text },
    async run(studio: Studio, { id, name }) {
      const {
        options: { games },
        callJob: job,
      } = studio;
      if (!games) throw new Refusal('this studio cannot reach games');
      studio.attachment?.end('detached');
      const attachment = new Attachment(name, await games.connect(id), studio.session, games.rest);
      studio.attachment = attachment;
      try {
        await attachment.waitFor(attachment.shown, job);
        if (attachment.isOver) throw new Refusal(attachment.status.fault ?? `${name} has ended`);
      } catch (error) {
        attachment.end('detached');
        studio.attachment = undefined;
        throw error;
      }
    },
  }),
  detach: call({
    summary: 'Lets the attached game go on by itself. Its run so far stays as a branch.',
    params: {},
    run: ({ attachment }: Studio) => attachment?.end('detached'),
  }),
  gameStatus: call({
    summary: 'How the game that was last attached stands, and what its frames cost.',
    params: {},
    run: ({ attachment }: Studio) => attachment?.status,
  }),
  pauseGame: call({
    summary: "Stops the attached game's world, or lets it go on.",
    params: { paused: z.boolean() },
    run(studio: Studio, { paused }) {
      attached(studio).pauseAt = paused ? 0 : undefined;
    },
  }),
  sendProject: call({
    summary: 'Has the attached game take over a project, and gives the notes of `reload`.',
    params: { source },
    run(studio: Studio, { source }) {
      const files = { ...jsonFilesOf(source), [PROJECT_FILE]: settingsText(source) };
      return attached(studio).send('reload', { files }, studio.callJob, (notes) => notes as string[]);
    },
  }),
};

function attached({ attachment }: Studio): Attachment {
  if (!attachment || attachment.isOver) throw new Refusal('no game is attached');
  return attachment;
}

/** Plays a game's recording, and shows its run as a branch. One that is refused leaves everything as it was. */
export function openRecording({ session, options: { job } }: Studio, name: string, text: string): void {
  const { start, entries } = readRecording(text);
  const mirror = new Mirror(start, job.isShortOfMemory);
  const playhead = session.playheadOfGame(mirror.world, { isOver: true, pauseAt: undefined });
  for (const entry of mirror.playAll(entries, job)) if ('call' in entry) playhead.noteCall(entry.call);
  const { differsAfter } = mirror;
  const differs = `this run differs from the game's some time after ${differsAfter} s; the game may have another version of Alibi Studio`;
  session.showGame(name, playhead);
  session.keepGame(playhead, name, differsAfter === undefined ? [] : [differs]);
}

/**
 * Makes one of the window's calls. While a game's run is on show, a call that would change or bind it is made by the
 * game instead, and the result is then a promise.
 */
export function runInStudio(
  studio: Studio,
  name: string,
  entry: Call<Studio, never>,
  given: unknown,
  job: Job,
): unknown {
  studio.callJob = job;
  const { playhead } = studio.session.branches;
  const run = (): unknown => entry.run(studio, given as never);
  if (!playhead?.game) return run();
  if (NOT_FOR_GAMES.has(name)) throw new NeedsGame();
  try {
    return run();
  } catch (error) {
    const { attachment } = studio;
    if (!(error instanceof NeedsGame) || playhead.game !== attachment || attachment.isOver) throw error;
    if (callNamed(name) === (entry as unknown)) return attachment.send(name, given, job, (result) => result);
    const { input } = error;
    if (!(playhead instanceof GameTurnPlayhead && input?.kind === 'command' && QUESTIONS.includes(input.name)))
      throw error;
    // The game has moved on by the time that it hears of this. A question about now must then be about its now.
    const { name: site, time } = playhead.world.regions[input.region];
    const { until, to } = input.args as { until?: number; to?: number };
    const asked = until ?? to ?? time;
    const params = { site, until: asked < time ? asked : undefined };
    return attachment.send('explain', params, job, () => playhead.withQuestions(run));
  }
}
