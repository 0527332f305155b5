/** Each stored format opens from its fixture, refuses a newer version, and takes damage without a fault. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LimitError, UNWATCHED } from '../../src-main/engine/base/job';
import { Refusal } from '../../src-main/engine/base/refusal';
import { modelFromJson } from '../../src-main/engine/pddl/json/json';
import { printDomain } from '../../src-main/engine/pddl/printing/print';
import { readPlan } from '../../src-main/engine/pddl/reading/read-plan';
import { validatePlan } from '../../src-main/engine/search/validate-plan';
import { historyPlan } from '../../src-main/engine/tools/graph/export/pddl-export';
import { readHistory } from '../../src-main/engine/tools/graph/history-reader';
import { ScriptFault } from '../../src-main/engine/world/script-player';
import { Backups } from '../../src-main/files/backups';
import { readProfile } from '../../src-main/files/profile-file';
import { readProjectSource } from '../../src-main/files/project-folder';
import { damagedText, damagesOf, damageText, requireNoNaN, unlessItHangs } from './support/damage';
import { impatientJob } from './support/damaged-projects';
import { Dice } from './support/dice';
import { openStudio } from './support/studio';
import { temporaryFolder } from './support/temporary-folder';
import { example, projectOf } from './support/worlds';

const RUNS = Number(process.env.RUNS ?? 25);
const FOLDER = 'tests/fixtures/format-1';

const fixture = (file: string) => readFileSync(join(FOLDER, file), 'utf8');
const sourceAt = (folder: string) => readProjectSource(join(FOLDER, folder)).source;

function requireNoErrors({ diagnostics }) {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new Refusal(error.message);
}

function inSession(folder: string, use: (window, text: string) => void) {
  let job = UNWATCHED;
  const window = openStudio(sourceAt(folder), { job: { ...UNWATCHED, shouldStop: () => job.shouldStop() } });
  return (text: string) => {
    job = impatientJob();
    use(window, text);
    requireNoNaN(window.take().status);
    window.deleteBranch({ id: window.session.branches.shownId });
  };
}

function planningRun(folder: string) {
  return inSession(folder, (window, text) => window.openSavedRun({ name: 'saved', text }));
}

function playScript(window, text: string) {
  const fault = window.runScript({ file: 'script', text });
  if (fault) throw new ScriptFault(fault.message, fault.place);
}

function spatialRun(folder: string) {
  const window = openStudio(sourceAt(folder));
  return (text: string) => {
    window.openSavedRun({ name: 'saved', text });
    requireNoNaN(window.reach(0.5, [0]));
  };
}

function history() {
  const [, level] = projectOf(example('handover')).levels;
  return (text: string) => {
    const read = readHistory(text, 'history.json', 2);
    requireNoErrors(read);
    historyPlan(level, read.turns);
  };
}

function model(text: string) {
  const read = modelFromJson(text, 'model.json');
  requireNoErrors(read);
  printDomain(read.model.domain);
}

function plan() {
  const [{ domain, problem }] = projectOf(sourceAt('')).levels;
  return (text: string) => {
    const read = readPlan(text, 'plan');
    requireNoErrors(read);
    validatePlan(domain, problem, read.model);
  };
}

function expectNoFault(open: (text: string) => void, text: string, what = text) {
  try {
    unlessItHangs(() => open(text));
  } catch (cause) {
    if (![Refusal, LimitError, ScriptFault].some((kind) => cause instanceof kind)) throw new Error(what, { cause });
  }
}

/** Texts of a JSON file with one awkward value each, by what was done. */
function damagedJson(text: string): [what: string, text: string][] {
  const sound = JSON.parse(text);
  const damages = damagesOf(sound);
  const dice = new Dice(1);
  const chosen = RUNS < damages.length ? dice.several(RUNS, RUNS, () => dice.pick(damages)) : damages;
  return [
    ['cut short', text.slice(0, text.length / 2)],
    ['null', 'null'],
    ...chosen.map((each) => [damageText(each), damagedText(sound, each)]),
  ];
}

const newer = (text: string) => JSON.stringify({ ...JSON.parse(text), format: 4 });

describe.each([
  ['theft.run.json', () => planningRun('')],
  ['sites/journey.run.json', () => planningRun('sites')],
  ['hamlet/morning.run.json', () => planningRun('hamlet')],
  ['hamlet/horizon.run.json', () => planningRun('hamlet')],
  ['../format-2/day.run.json', () => planningRun('../format-2')],
  ['units/patrol.run.json', () => spatialRun('units')],
  ['snack-bar/lunch.run.json', () => spatialRun('snack-bar')],
  ['traffic/drive.run.json', () => spatialRun('traffic')],
  ['../format-3/sites-edited.run.json', () => planningRun('sites')],
  ['../format-3/hamlet-edited.run.json', () => planningRun('hamlet')],
  ['../format-3/units-orders.run.json', () => spatialRun('units')],
  ['../format-3/traffic-state.run.json', () => spatialRun('traffic')],
  ['handover.history.json', history],
  ['model.json', () => model],
])('%s', (file, opener) => {
  test('opens, and is refused in a newer format', () => {
    const open = opener();
    open(fixture(file));
    expect(() => open(newer(fixture(file)))).toThrow(/this version/);
  });

  test('is refused or opens, however it is damaged', () => {
    const open = opener();
    for (const [what, text] of damagedJson(fixture(file))) expectNoFault(open, text, what);
  });
});

test.each([
  ['script', () => inSession('', playScript)],
  ['plan', plan],
])('a %s is refused or plays, however it is damaged', (kind, opener) => {
  const open = opener();
  const sound = fixture('theft.script')
    .split('\n')
    .filter((line) => kind === 'script' || line.startsWith('('));
  const words = sound.join(' \n ').split(/ +|(?=[()])|(?<=[()])/);
  const awkward = ['(', ')', '()', '?x', ';', ':', '1e308', '-1', '0.5:', '[1]', '__proto__', '\0', '\n', 'day 9e9'];
  const dice = new Dice(1);
  for (let run = 0; run < RUNS; run++) {
    const damaged = [...words];
    for (let edits = dice.pick([1, 1, 2, 5]); edits > 0; edits--)
      damaged.splice(dice.below(damaged.length), dice.below(3), dice.pick(dice.chance(50) ? words : awkward));
    expectNoFault(open, damaged.join(' '));
  }
});

test('a profile opens, gives way to the defaults where it is damaged, and is marked where it is newer', () => {
  const sound = fixture('../formats/profile-1.json');
  const path = join(temporaryFolder(), 'profile.json');
  const read = (text: string) => {
    writeFileSync(path, text);
    return readProfile(path);
  };
  expect(read(sound)).toMatchObject({ isNewer: false, profile: { recent: [{ name: 'Handover' }] } });
  expect(read(newer(sound))).toMatchObject({ isNewer: true, profile: { recent: [] } });
  for (const [what, text] of damagedJson(sound)) expect(read(text).profile.format, what).toBe(1);
});

test('a damaged backup is read or set aside', async () => {
  const stored = '9da6e8bb6c8b34bc7c61a05a/backup.json';
  for (const [what, text] of damagedJson(fixture('../formats/backup-1.json'))) {
    const { backups, setAside } = await new Backups(temporaryFolder({ [stored]: text })).list('/worlds/rovers');
    expect(backups.length + setAside.length, what).toBe(1);
  }
});
