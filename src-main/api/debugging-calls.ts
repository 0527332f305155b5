/** The calls by which a game lets itself be debugged. docs/guides/attaching.md is their guide. */

import { z } from 'zod';
import { Refusal } from '../engine/base/refusal';
import { call } from './call';
import { command, siteName, siteOf } from './regions';

export const DEBUGGING_CALLS = {
  recording: call({
    summary: `The project and the game's calls so far as JSON text, to send with a report of a bug. The window and
      \`alibi replay\` play it again. It is refused unless the world was opened with \`record\`.`,
    params: {},
    method: { arguments: {}, returns: 'string' },
    run({ debugging }) {
      const text = debugging?.recording();
      if (text === undefined) throw new Refusal('this world does not record; open it with the option "record"');
      return text;
    },
  }),
  isPaused: call({
    summary: `Whether an attached studio has paused the world. \`advance\` then leaves the clock where it is, so a game
      may want to pause its own action too.`,
    params: {},
    method: { arguments: {}, returns: 'boolean' },
    run: ({ debugging }) => debugging?.isPaused() ?? false,
  }),
  explain: call({
    summary: 'Finds the alibis that a question of an attached studio needs, so that they bind the game too.',
    params: {
      site: siteName,
      until: z.number().optional().describe("The default is the end of the site's latest turn."),
    },
    run(driver, { until, ...given }) {
      const site = siteOf(driver.world, given.site);
      command(driver, site, 'explain', { until: until ?? site.time });
    },
  }),
};
