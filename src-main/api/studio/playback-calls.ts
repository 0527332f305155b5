/** The window's calls that move the playhead. They take the place of a game's `advance`. */

import { z } from 'zod';
import { call, text } from '../call';
import { index, number } from './params';
import type { Studio } from './studio';

const point = z.tuple([number, number]);
const bounds = z.object({ min: point, max: point }).optional();
const mapRequest = z.object({
  frame: z.object({
    bounds,
    limit: index.optional(),
    layers: z.array(text).optional(),
    everyone: z.boolean().optional(),
  }),
  bodies: z.array(index),
  scenery: bounds,
});

const cityRequest = z.object({
  bounds,
  around: z.number().min(0).optional(),
  layers: z.array(text),
  hidden: z.boolean(),
  body: z.object({ map: index, id: index }).optional(),
  agent: text.optional(),
});

export const PLAYBACK_CALLS = {
  show: call({
    summary: `Moves the playhead on for the real time that has passed since the last call, and gives what to draw. The
      window calls it after every change, and again and again while the answer says that the playhead is moving.`,
    params: { map: mapRequest.optional(), city: cityRequest.optional() },
    run({ session, presenter }: Studio, { map, city }) {
      session.tick();
      return presenter.show(map, city);
    },
  }),
  play: call({
    summary: 'Plays from the playhead: first what has already happened, and then on.',
    params: {},
    run: ({ session }: Studio) => session.playhead.play(),
  }),
  pause: call({
    summary: 'Stops playing. In a world without maps, the turn under way is still shown to its end and taken.',
    params: {},
    run: ({ session }: Studio) => session.playhead.pause(),
  }),
  stop: call({
    summary: 'Stops playing and seeking at once, and runs nothing more.',
    params: {},
    run: ({ session }: Studio) => session.playhead.stop(),
  }),
  setSpeed: call({
    summary: 'Sets the speed of playing: turns a second at a site, and world seconds a second wherever there is a map.',
    params: { speed: z.number().positive() },
    run({ session }: Studio, { speed }) {
      session.speed = speed;
    },
  }),
  step: call({
    summary: 'Pauses, and moves the playhead by one turn or tick.',
    params: { direction: z.literal([1, -1]) },
    run: ({ session }: Studio, { direction }) => session.playhead.step(direction),
  }),
  seek: call({
    summary: "Puts the playhead at a world time. Past its end a site's playhead rests there, and a map runs on.",
    params: { time: number.describe('Infinity is the end of the run.') },
    run: ({ session }: Studio, { time }) => session.playhead.seek(time),
  }),
  showTurn: call({
    summary: "Puts the playhead just after a turn of the chosen site's history.",
    params: { turnId: index },
    run: ({ session }: Studio, { turnId }) => session.turns.showTurn(turnId),
  }),
  replay: call({
    summary: 'Plays the alibi that a turn holds, or without one the whole history, and stops at its end.',
    params: { turnId: index.optional() },
    run: ({ session }: Studio, { turnId }) => session.turns.replay(turnId),
  }),
  proposeTurn: call({
    summary: 'Shows the turn under way, and leaves it for `acceptTurn` or `redraw`.',
    params: {},
    run: ({ session }: Studio) => session.turns.propose(),
  }),
  acceptTurn: call({
    summary: 'Moves the clock to the end of the turn under way, which takes that turn.',
    params: {},
    run: ({ session }: Studio) => session.turns.accept(),
  }),
  chooseSite: call({
    summary: 'Makes another site the one that is played and inspected.',
    params: { site: text },
    run: ({ session }: Studio, { site }) => session.turns.choose(site),
  }),
};
