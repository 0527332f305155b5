/** Types in the real app, by turns idle and during a search, and prints the median latencies as JSON. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { Studio } from '../../e2e/support/studio';
import { median } from './median';

const ROUNDS = 2;
const WORD = 'abcde';

/** Lamps go on and off in pairs, so one alone is never lit, which only visiting all 2^39 states would show. */
const FILES = {
  'domain.pddl': `(define (domain lamps) (:requirements :adl) (:predicates (lit ?x) (next ?x ?y))
  (:action flip :parameters (?x ?y) :precondition (next ?x ?y)
    :effect (and (when (lit ?x) (not (lit ?x))) (when (not (lit ?x)) (lit ?x))
                 (when (lit ?y) (not (lit ?y))) (when (not (lit ?y)) (lit ?y)))))
`,
  'problem.pddl': `(define (problem one) (:domain lamps) (:objects ${Array.from({ length: 40 }, (_, i) => `l${i}`).join(' ')})
  (:init ${Array.from({ length: 39 }, (_, i) => `(next l${i} l${i + 1})`).join(' ')})
  (:goal (forall (?x) (and (imply (= ?x l0) (lit ?x)) (imply (lit ?x) (= ?x l0))))))
`,
};
const SOURCE = { files: FILES, bare: { domain: 'domain.pddl', problem: 'problem.pddl' } };

/** Milliseconds from the key's event to the end of the first frame that has `selector`. */
async function latency(page: Page, key: string, selector: string) {
  await page.evaluate(`window.latency = new Promise((resolve) => {
    const onKey = ({ key, timeStamp }) => {
      if (key === 'Control') return;
      removeEventListener('keydown', onKey, true);
      const onFrame = () => document.querySelector(${JSON.stringify(selector)})
        ? setTimeout(() => resolve(performance.now() - timeStamp))
        : requestAnimationFrame(onFrame);
      requestAnimationFrame(onFrame);
    };
    addEventListener('keydown', onKey, true);
  }); undefined`);
  await page.keyboard.press(key);
  return (await page.evaluate('window.latency')) as number;
}

async function typeRound(page: Page, times: { paint: number[]; completion: number[] }) {
  for (const letter of WORD) times.paint.push(await latency(page, letter, '.view-line'));
  for (const _ of WORD) times.paint.push(await latency(page, 'Backspace', '.view-line'));
  for (let count = 0; count < 3; count++) {
    await page.keyboard.press('Escape');
    await page.locator('.suggest-widget.visible').waitFor({ state: 'detached' });
    times.completion.push(await latency(page, 'Control+Space', '.suggest-widget.visible .monaco-list-row'));
  }
  await page.keyboard.press('Escape');
}

async function duringSearch(page: Page, id: string, work: () => Promise<void>) {
  const send = (request: object) => page.evaluate(`window.bridge.send(${JSON.stringify(request)})`);
  const args = { source: SOURCE, seconds: 600, megabytes: 2000, strategy: { algorithm: 'astar', heuristic: 'ff' } };
  await page.evaluate(`window.searching = new Promise((resolve) => window.bridge.listen((name, payload) => {
    if (name === 'jobs.progress' && payload.id === '${id}') resolve();
  })); undefined`);
  let outcome: unknown;
  const search = send({ id, channel: 'planner.plan', args }).then((reply) => (outcome = reply));
  await Promise.race([page.evaluate('window.searching'), search]);
  await work();
  if (outcome) throw new Error(`the search ended too early: ${JSON.stringify(outcome)}`);
  await send({ id: `stop ${id}`, channel: 'jobs.stop', args: { id, urgent: true } });
  await search;
}

const studio = new Studio({
  example: 'handover',
  prepare(project) {
    for (const file of ['alibi.json', 'level-1.pddl', 'level-2.pddl']) rmSync(join(project, file));
    for (const [file, text] of Object.entries(FILES)) writeFileSync(join(project, file), text);
  },
});
try {
  const { page } = await studio.start();
  await studio.openFile('domain.pddl');
  for (const key of ['Control+Home', 'ArrowDown', 'ArrowDown', 'End', 'Space']) await page.keyboard.press(key);
  const [warmUp, idle, searching] = [0, 1, 2].map(() => ({ paint: [], completion: [] }));
  await typeRound(page, warmUp);
  for (let round = 0; round < ROUNDS; round++) {
    await typeRound(page, idle);
    await duringSearch(page, `search-${round}`, () => typeRound(page, searching));
  }
  const medians = ({ paint, completion }: typeof idle) => ({ paint: median(paint), completion: median(completion) });
  console.log(JSON.stringify({ idle: medians(idle), searching: medians(searching) }));
} finally {
  await studio.dispose();
}
