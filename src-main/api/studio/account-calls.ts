/** The calls by which the window questions the agents of the chosen site. */

import { z } from 'zod';
import { finish } from '../../engine/base/paced';
import { printCondition } from '../../engine/pddl/printing/print';
import { callsIn, stretchIn } from '../../engine/regions/planning/directing/read-input';
import { requireAgent } from '../../engine/regions/planning/inspection/query';
import { sightCondition } from '../../engine/regions/planning/witnessing/sight';
import { alignedAccounts } from '../../engine/studio/sites/accounts';
import { call, text } from '../call';
import { requireSpan, sightingsAt, witnessesOfCall } from '../witness-calls';
import { index, stretch } from './params';
import type { Studio } from './studio';

export const ACCOUNT_CALLS = {
  accounts: call({
    summary: `Like \`testimony\` for one or two agents, side by side, and for times that are written as in a script. It
      gives the latest rows up to the limit, and the condition by which agents see each other.`,
    params: { agents: z.array(text).min(1).max(2), ...stretch, limit: index },
    run(studio: Studio, { agents, limit, ...written }) {
      const { turns } = studio.session;
      turns.settle();
      const { site } = turns;
      const { simulation } = site;
      const [from, end] = stretchIn(simulation, written.from, written.to);
      requireSpan(site, from, end);
      const to = Math.max(from, Math.min(end, site.time));
      for (const agent of agents) requireAgent(simulation, agent);
      const rows = alignedAccounts(
        simulation,
        agents.map((witness) => ({ witness, sightings: finish(sightingsAt(studio, site, witness, from, to)) })),
      );
      const { until } = simulation.history.past;
      return {
        agents,
        from,
        to,
        rows: rows.slice(Math.max(0, rows.length - limit)),
        total: rows.length,
        forgottenUntil: until > Math.max(from, 0) ? until : undefined,
        sight: printCondition(sightCondition(simulation.project)),
      };
    },
  }),
  witnessesHere: call({
    summary: 'Like `witnesses`, with the names that the agents have at the chosen site.',
    params: { action: text, time: z.number().min(0) },
    run(studio: Studio, { action, time }) {
      const { turns } = studio.session;
      turns.settle();
      return finish(witnessesOfCall(studio, turns.site, callsIn(action)[0], time));
    },
  }),
};
