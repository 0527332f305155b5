import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { exportLevel } from '../../../src-main/cli/actions/export';
import { graph } from '../../../src-main/cli/actions/graph';
import { simulate } from '../../../src-main/cli/actions/simulate';
import { callText } from '../../../src-main/engine/pddl/model';
import { readCalls } from '../../../src-main/engine/pddl/reading/read-calls';
import { validatePlan } from '../../../src-main/engine/search/validate-plan';
import { taskOf, textOf } from '../support/pddl-text';

const ROVERS = 'resources/examples/rovers';
const folder = mkdtempSync(join(tmpdir(), 'alibi-graph-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** What a command prints, with the message that ends it among its notes. */
async function run(command: () => Promise<void>) {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  const error = await command().catch((thrown) => thrown);
  const [output, notes] = spies.map(({ mock }) => mock.calls.map(([text]) => text).join(''));
  for (const spy of spies) spy.mockRestore();
  return { output, notes: notes + (error?.message ?? ''), status: error ? error.status : 0 };
}

async function counts(path: string, problem: string | undefined, options) {
  const { output, status } = await run(() => graph(path, problem, { json: true, ...options }));
  return { ...JSON.parse(output), status };
}

describe('alibi graph', () => {
  it('is done at the depth asked for, and undecided where a budget cuts it short', async () => {
    const toDepth = { states: 40, edges: 48, complete: false, status: 0 };
    expect(await counts(ROVERS, undefined, { level: 1, depth: 2 })).toMatchObject(toDepth);
    const cutShort = { states: 50, complete: false, limit: 'states', status: 3 };
    expect(await counts(ROVERS, undefined, { level: 1, maxStates: 50 })).toMatchObject(cutShort);
    expect(await counts('resources/examples/handover', undefined, {})).toMatchObject({ complete: true, status: 0 });
  });

  it('leaves out ignored actions, however their names are cased', async () => {
    const { predicates } = await counts(ROVERS, undefined, {
      level: 1,
      depth: 3,
      ignore: ['Take-Image', 'take-sample'],
    });
    expect(predicates.filter(({ changed }) => changed > 0).map(({ name }) => name)).toEqual(['at', 'been-at']);
  });

  it.each([
    [{ level: 4 }, 'there is no level 4'],
    [{ ignore: ['mvoe'] }, 'did you mean "move"?'],
    [{ light: true }, '--light needs --graphml'],
  ])('refuses %j', async (options, message) => {
    expect(await run(() => graph(ROVERS, undefined, options))).toMatchObject({
      status: 2,
      notes: expect.stringContaining(message),
    });
  });
});

describe('alibi export', () => {
  const history = join(folder, 'history.json');
  const exported = (out: string, problem = 'problem.pddl') => taskOf(textOf(out, 'domain.pddl'), textOf(out, problem));

  it('writes a level that has the same graph without its project', async () => {
    const out = join(folder, 'new', 'level 1');
    await run(() => exportLevel(ROVERS, { level: 1, out }));
    const files = [join(out, 'domain.pddl'), join(out, 'problem.pddl')] as const;
    expect(await counts(...files, { depth: 3 })).toMatchObject({ states: 175, edges: 274 });
    expect(await counts(...files, { depth: 3, oneAgent: true, agents: ['rover'] })).toMatchObject({ states: 49 });
    expect(await counts(...files, { depth: 3, oneAgent: true })).toMatchObject({ states: 49 });
    const stall = ['domain.pddl', 'problem.pddl'].map((file) => join('tests/fixtures/story-cases/unused-number', file));
    expect((await run(() => graph(stall[0], stall[1], { oneAgent: true }))).notes).toContain('--agents');
  });

  it.each([1, 2, 3])('writes a history as a plan of level %i that leads to the end state', async (level) => {
    const schedule = [
      { level: 1, turns: 6 },
      { level: 3, turns: 0 },
    ];
    const out = join(folder, `plan-${level}`);
    await run(() => simulate(ROVERS, { schedule, seed: 3, history }));
    expect((await run(() => exportLevel(ROVERS, { level, out, history }))).status).toBe(0);
    const { domain, problem } = exported(out);
    const end = exported(out, 'end.pddl').problem;
    expect(end.facts.map(callText)).not.toEqual(problem.facts.map(callText));
    const goal = { kind: 'and', parts: end.facts.map((atom) => ({ kind: 'atom', atom })) };
    const verdict = validatePlan(domain, { ...problem, goal }, readCalls(textOf(out, 'history.plan'), '').model);
    expect(verdict.valid).toBe(true);
    expect(textOf(out, 'history.plan')).toContain(`; cost = ${verdict.cost}\n`);
  });

  const move = '"actions": ["(move rover1 waypoint6 waypoint3)"]';
  const turns = (...texts: string[]) => `{ "format": 1, "turns": [\n${texts.join(',\n')}\n] }`;

  it('takes an alibi that covers several turns for all of them', async () => {
    writeFileSync(
      history,
      turns(
        '{ "level": 1, "actions": [] }',
        `{ "level": 1, ${move}, "covers": 2, "alibi": [{ "level": 2, ${move} }] }`,
      ),
    );
    await run(() => exportLevel(ROVERS, { level: 2, out: folder, history }));
    expect(textOf(folder, 'history.plan')).toBe('; turn 1\n(move rover1 waypoint6 waypoint3)\n; cost = 1\n');
  });

  it.each([
    ['(move rover1)', ':1:1: error: this is not JSON'],
    ['{ "format": 2, "turns": [] }', ':1:13: error: "format": this version'],
    [turns('{ "level": 2, "actions": "none" }'), ':2:26: error: "actions"'],
    [turns(`{ "level": 1, ${move} }`), ':2:1: error: this turn of level 1 has no alibi yet'],
    [turns(`{ "level": 3, ${move} }`), ':2:1: error: this turn is of level 3'],
    [turns('{ "level": 2, "actions": [], "anchor": true }'), ':2:1: error: this turn is an anchor'],
    [turns('{ "level": 2, "actions": [], "change": {} }'), ':2:1: error: this is a change from outside'],
    [
      turns(`{ "level": 2, ${move} }`, `{ "level": 2, ${move} }`),
      ':3:27: error: (move rover1 waypoint6 waypoint3) cannot run: it needs (at rover1 waypoint6)',
    ],
    ['['.repeat(50_000), 'nested too deeply'],
  ])('says where a history is no plan, and writes nothing (%#)', async (text, message) => {
    const out = join(folder, 'refused');
    writeFileSync(history, text);
    expect(await run(() => exportLevel(ROVERS, { level: 2, out, history }))).toMatchObject({
      status: 2,
      notes: expect.stringContaining(message),
    });
    expect(existsSync(out)).toBe(false);
  });

  it("never writes over the project's own files", async () => {
    const copy = join(folder, 'rovers');
    cpSync(ROVERS, copy, { recursive: true });
    expect((await run(() => exportLevel(copy, { level: 1, out: copy }))).notes).toContain("the project's own files");
    expect(textOf(copy, 'problem.pddl')).toBe(textOf(ROVERS, 'problem.pddl'));
  });
});
