import { describe, expect, it } from 'vitest';
import { diagnosticText } from '../../../../src-main/engine/pddl/diagnostic';
import { readTime, timeText } from '../../../../src-main/engine/project/clock';
import { loadProject } from '../../../../src-main/engine/project/loading/load';
import { example, projectOf } from '../../support/worlds';

const HEAD = '{ "format": 1, "kind": "planning", "problem": "problem.pddl", "agents": ["rover"],\n';
const LEVELS = '"levels": [{ "domain": "level-1.pddl" }, { "domain": "level-2.pddl" }, { "domain": "level-3.pddl" }]';

function faults(files: Record<string, string>) {
  const { diagnostics } = loadProject({ files: { ...example('rovers').files, ...files } });
  return diagnostics.filter(({ severity }) => severity !== 'hint').map(diagnosticText);
}

describe('alibi.json', () => {
  it('may have comments, trailing commas, odd spaces, any letter case and any slashes', () => {
    const text = `// rovers\n${HEAD.replace('"rover"', '"Rover"').replace('"problem.pddl"', '".\\\\problem.pddl"')}\u00a0${LEVELS},}`;
    const { settings, levels } = projectOf({ files: { ...example('rovers').files, 'alibi.json': text } });
    expect([settings.agents, settings.problem]).toEqual([['rover'], 'problem.pddl']);
    expect(levels.map(({ observability }) => observability)).toEqual([0, 0.33, 0.67]);
  });

  it.each([
    ['"alowExtra": []', '3:1: error: unknown key "alowExtra"; the nearest known key is "allowExtra"'],
    ['"observer": { "weight": 1 }', '3:15: error: unknown key "weight"; the nearest known key is "weights"'],
    ['"counters": { "n": { "acton": "move" } }', 'error: unknown key "acton"; the nearest known key is "action"'],
    ['"seed": "one"', '3:9: error: "seed": expected number, received string'],
    ['"seed": 1 "name": "x"', '3:11: error: expected "," before this'],
    ['"allowExtra": ["bean-at"]', '3:16: error: no level has the predicate "bean-at"; did you mean "been-at"?'],
    ['"allowExtra": ["at"]', '3:16: error: "at" cannot be extra: the action "move" of level 1 reads it'],
    ['"controlled": ["sample1"]', '3:16: error: no level has the agent "sample1"'],
    ['"never": ["(at rover1 waypoint0)"]', '3:23: error: '],
    [
      '"rules": [{ "name": "n", "at": "20:00", "do": "(dock waypoint1)" }]',
      '3:32: error: a time of day needs the key "clock"',
    ],
    ['"clock": { "start": "8pm" }', '3:21: error: "clock.start": expected a time of day'],
    ['"weights": { "move": [{ "when": "(dock ?nowhere)", "weight": 2 }] }', '?nowhere'],
    ['"goals": [{ "agents": "rovers", "goal": "(empty ?self)" }]', 'did you mean "rover"?'],
    ['"pools": { "sample": { "size": 1 } }', '"sample" is no type of agent'],
    ['"phrases": { "move": "?who drives" }', 'warning: "move" has no parameter ?who'],
  ])('with %s gets one message with its place', (setting, message) => {
    expect(faults({ 'alibi.json': `${HEAD}${LEVELS},\n${setting} }` })).toEqual([expect.stringContaining(message)]);
  });

  it.each([
    ['', 'alibi.json:1:1: error: expected a value'],
    ['{ "format": 2, "novel": true }', 'alibi.json:1:13: error: this project has format 2'],
    [
      `${HEAD}"levels": [{ "domain": "level3.pddl" }] }`,
      'alibi.json:2:24: error: there is no file "level3.pddl" in the project\'s folder; did you mean "level-3.pddl"?',
    ],
    [`${HEAD}"name": "x" }`, '"levels" is missing'],
    [
      `${HEAD}${LEVELS.replace('2.pddl"', '2.pddl", "observability": 0.8').replace('3.pddl"', '3.pddl", "observability": 0.5')}}`,
      'level 3 must start above level 2',
    ],
    ['['.repeat(100_000), 'nested too deeply'],
  ])('is refused (%#)', (text, message) =>
    expect(faults({ 'alibi.json': text })).toEqual([expect.stringContaining(message)]),
  );
});

describe('levels', () => {
  const coarse = (from: string, to: string) =>
    faults({ 'level-1.pddl': example('rovers').files['level-1.pddl'].replaceAll(from, to) });

  it('may not use what the finer level lacks or declares differently', () => {
    expect(coarse('stored', 'kept')).toEqual([
      expect.stringMatching(/^level-1.pddl:14:\d+: error: level 2 \(level-2.pddl\) lacks the predicate "kept"/),
    ]);
    expect(coarse('(dock ?w - waypoint)', '(dock ?w)')).toEqual([
      expect.stringContaining('warning: level 2 (level-2.pddl) types "dock" differently'),
    ]);
  });

  it('see only the objects and facts that they declare', () => {
    const sizes = projectOf(example('rovers')).levels.map(({ problem }) => [
      problem.objects.length,
      problem.facts.length,
    ]);
    expect(sizes).toEqual([
      [25, 37],
      [25, 41],
      [31, 54],
    ]);
  });

  it('are one, for a bare domain and problem', () => {
    const project = projectOf({
      files: example('rovers').files,
      bare: { domain: 'level-3.pddl', problem: 'problem.pddl' },
    });
    expect([project.name, project.levels.length]).toEqual(['two-rovers', 1]);
  });
});

it.each([
  ['02:00', 'day 3 02:00'],
  ['day 2 02:00', 'day 2 02:00'],
  ['23:30', 'day 2 23:30'],
  ['90', 'day 1 16:01:30'],
  ['now', 'day 3 18:00'],
])('reads the time %s', (text, expected) => {
  const clock = { start: '16:00', daySeconds: 86_400 };
  expect(timeText(readTime(text, 50 * 3600, clock) ?? Number.NaN, clock)).toBe(expected);
});
