/**
 * Runs that 0.1.0 saved open whole. Beside each `NAME.run.json` lies `NAME.answers.json`, which holds what 0.1.0
 * itself answered after opening it.
 */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openSpatialWorld, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';

function fixture(name: string) {
  const path = join('tests/fixtures/format-1', name);
  return {
    files: readProject(dirname(path)),
    saved: readFileSync(`${path}.run.json`, 'utf8'),
    answers: JSON.parse(readFileSync(`${path}.answers.json`, 'utf8')),
  };
}

test.each([
  ['simulated', 'a lone run from the command line'],
  ['theft', 'a lone run of a script'],
  ['horizon', 'a run that has forgotten its beginning'],
  ['edited', 'a pinned site with an edited turn under way'],
  ['hamlet/edited', 'one level, with a spawned agent, an outside change and an edited turn under way'],
  ['sites/simulated', 'sites from the command line'],
  ['sites/journey', 'sites with travellers'],
  ['sites/edited', 'sites with a pin, an edited turn under way and a traveller on the road'],
])('%s: %s', (name) => {
  const { files, saved, answers } = fixture(name);
  const opened = openWorld(files, { saved });
  for (const world of [opened, openWorld(files, { saved: opened.save() })]) {
    expect(world.notes).toEqual([]);
    const sites = world.sites().map((site, at) => ({
      ...site,
      agents: world.agents(site.name),
      facts: world.facts(site.name),
      history: world.history({ site: site.name }),
      upcoming: answers.sites[at].upcoming && world.upcoming(site.name),
    }));
    expect({ time: world.time, travellers: world.travellers(), counters: world.counters(), sites }).toMatchObject(
      answers,
    );
    for (const [at, { facts }] of sites.entries()) expect(facts).toEqual(answers.sites[at].facts);
    for (const { name, upcoming } of answers.sites.filter((site) => site.upcoming)) {
      world.advance(upcoming.end - world.time);
      expect(world.history({ site: name })).toContainEqual(expect.objectContaining({ actions: upcoming.actions }));
    }
    const arrivals = world.advance(300).filter(({ kind }) => kind === 'arrival');
    for (const { name, journey } of answers.travellers.filter((traveller) => traveller.journey))
      expect(arrivals).toContainEqual(expect.objectContaining({ traveller: name, site: journey.to }));
  }
});

// Such a run holds only its seed and its inputs, and hidden people no longer walk exactly as they did in 0.1.0.
test('snack-bar/visits: a crowd with readings has the same people, near where they were', () => {
  const { files, saved, answers } = fixture('snack-bar/visits');
  const opened = openSpatialWorld(files, { saved });
  expect(JSON.parse(opened.save()).inputs.length).toBe(JSON.parse(saved).readings.length);
  for (const world of [opened, openSpatialWorld(files, { saved: opened.save() })]) {
    const { ids, x, y } = world.frame({ everyone: true }).bodies;
    expect([world.time, world.counters().entered]).toEqual([answers.time, answers.counters.entered]);
    expect([...ids].sort()).toEqual(answers.bodies.ids.toSorted());
    const moved = answers.bodies.ids.map((id, at) =>
      Math.hypot(x[ids.indexOf(id)] - answers.bodies.x[at], y[ids.indexOf(id)] - answers.bodies.y[at]),
    );
    expect(moved.reduce((sum, metres) => sum + metres) / moved.length).toBeLessThan(3);
  }
});

test.each(['traffic/orders', 'units/orders'])('%s: a map with readings and orders', (name) => {
  const { files, saved, answers } = fixture(name);
  const opened = openSpatialWorld(files, { saved });
  for (const world of [opened, openSpatialWorld(files, { saved: opened.save() })]) {
    const { ids, x, y, level } = world.frame({ everyone: true }).bodies;
    const rounded = (values) => [...values].map((value) => Number(value.toFixed(2)));
    const bodies = { ids: [...ids], x: rounded(x), y: rounded(y), level: [...level] };
    expect({ time: world.time, counters: world.counters(), bodies }).toMatchObject(answers);
  }
});

test.each([
  ['sites/edited', openWorld],
  ['hamlet/edited', openWorld],
  ['units/orders', openSpatialWorld],
])('the copy of %s in format 3 opens alike', (name, open) => {
  const { files, saved } = fixture(name);
  const copy = readFileSync(`tests/fixtures/format-3/${name.replace('/', '-')}.run.json`, 'utf8');
  expect(JSON.parse(copy).format).toBe(3);
  // A seed need not give the same run in another version, so what the agents mean to do next may differ.
  const shown = (text: string) => {
    const world = open(files, { saved: text });
    const present =
      'sites' in world
        ? [world.travellers(), world.sites().map(({ name, level }) => [level, world.facts(name), world.history(name)])]
        : world.frame({ everyone: true });
    return [world.time, world.counters(), present];
  };
  expect(shown(copy)).toEqual(shown(saved));
});

test('a packed run of format 3 opens with its past and its waiting events', () => {
  const [saved, answers] = ['run', 'answers'].map((part) =>
    readFileSync(`tests/fixtures/format-3/hamlet-packed.${part}.json`, 'utf8'),
  );
  const world = openWorld(readProject('tests/fixtures/format-2'), { saved });
  expect(world.notes).toEqual([]);
  expect({
    time: world.time,
    counters: world.counters(),
    facts: world.facts(),
    story: world.story('ann').slice(-5),
    events: world.advance(0),
  }).toMatchObject(JSON.parse(answers));
});
