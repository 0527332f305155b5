/** What a designer can do to a planning world, beyond what a game can. Each is about the chosen site. */

import { z } from 'zod';
import { Refusal } from '../../engine/base/refusal';
import { stretchIn, timeIn } from '../../engine/regions/planning/directing/read-input';
import { failureView } from '../../engine/regions/planning/inspection/turn-views';
import type { RefinementFailure } from '../../engine/regions/planning/site/views';
import { branchDifference } from '../../engine/studio/sites/branch-difference';
import { dictated, playedScript } from '../../engine/studio/sites/scripts';
import { ScriptFault } from '../../engine/world/script-player';
import { call, text } from '../call';
import { QUESTION_CALLS } from '../question-calls';
import { command } from '../regions';
import { atom, index, level, snapshot, stretch } from './params';
import type { Studio } from './studio';

export const SITE_CALLS = {
  pauseWhen: call({
    summary: 'Makes playing pause on each turn that makes a PDDL condition true.',
    params: { text },
    run: ({ session }: Studio, { text }) => session.siteContext.watches.add(session.world, session.turns.site, text),
  }),
  stopPausingWhen: call({
    summary: 'Takes back a `pauseWhen`.',
    params: { text },
    run: ({ session }: Studio, { text }) => session.siteContext.watches.remove(session.world, session.turns.site, text),
  }),
  readTime: call({
    summary: 'Pauses between turns, and gives the world seconds of a time that is written as in a script.',
    params: { text },
    run({ session, simulation }: Studio, { text }) {
      session.turns.settle();
      return timeIn(simulation, text);
    },
  }),
  answers: call({
    summary: 'Like `ask`, for times that are written as in a script. `total` counts what the limit leaves out too.',
    params: { question: text, ...stretch, limit: index },
    run(studio: Studio, { question, limit, ...written }) {
      const { turns } = studio.session;
      turns.settle();
      const [from, to] = stretchIn(studio.simulation, written.from, written.to);
      const result = QUESTION_CALLS.askInFull.run(studio, { condition: question, site: turns.site.name, from, to });
      if ('failure' in result) throw noAlibi(result.failure);
      return { ...result, answers: result.answers.slice(0, limit), total: result.answers.length, from, to };
    },
  }),
  refinePast: call({
    summary: 'Finds the alibis down to the finest level, up to a time that is written as in a script.',
    params: { until: text },
    run(studio: Studio, { until }) {
      const { session, simulation } = studio;
      session.turns.settle();
      const failure = command(studio, session.turns.site, 'explain', { until: timeIn(simulation, until) });
      if (failure) throw noAlibi(failureView(simulation, failure));
    },
  }),
  runScript: call({
    summary: `Opens a branch that has played a script and then holds the next finer level, so that its alibis show. It
      gives the line that cannot be played, if there is one.`,
    params: { file: text, text: z.string() },
    run({ session }: Studio, { file, text }) {
      try {
        session.open(
          file,
          playedScript(text, file, () => session.newWorldOfSite()),
        );
        return undefined;
      } catch (error) {
        if (error instanceof ScriptFault) return { place: error.place, message: error.message };
        throw error;
      }
    },
  }),
  playScript: call({
    summary: 'Opens a branch that starts with the dictated turns, and is then held at `thenLevel` or at their last.',
    params: { name: text, turns: z.array(z.object({ level, calls: z.array(atom) })), thenLevel: level.optional() },
    run: ({ session }: Studio, { name, turns, thenLevel }) =>
      session.open(name, dictated(session.newWorldOfSite(), turns, thenLevel)),
  }),
  jump: call({
    summary: "Opens a branch that goes on from a state, and is held at that state's level.",
    params: { snapshot },
    run: ({ session }: Studio, { snapshot }) => session.open('Jump', session.turns.jumped(snapshot)),
  }),
  compareBranches: call({
    summary: 'How two branches differ at the chosen site. It finds no alibis, so neither is changed.',
    params: { ids: z.tuple([index, index]) },
    run: ({ session }: Studio, { ids }) => branchDifference(session.siteIn(ids[0]), session.siteIn(ids[1])),
  }),
  startTape: call({
    summary: "Opens a new run, in which the observer's path is recorded or replayed.",
    params: { mode: z.enum(['recording', 'replaying']) },
    run: ({ session }: Studio, { mode }) => session.startTape(mode),
  }),
  tapedPath: call({
    summary: 'Pauses between turns, and gives the path that has been recorded so far.',
    params: {},
    run({ session }: Studio) {
      session.turns.settle();
      return session.siteContext.tape?.path ?? [];
    },
  }),
  stopTape: call({
    summary: 'Ends a recording or a replay, after which the world follows the observer of the preview again.',
    params: {},
    run: ({ session }: Studio) => session.turns.stopTape(),
  }),
};

function noAlibi({ message }: RefinementFailure): Refusal {
  return new Refusal(`the past cannot be told in that detail: ${message}`);
}
