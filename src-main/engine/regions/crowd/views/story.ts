import type { Episode, Story } from '../../map/views';
import { chosen, INDIVIDUAL } from '../model/model';
import { MODE_NAMES } from '../model/schema';
import { NOBODY } from '../motion/bodies';
import type { Crowd } from '../run/crowd';
import type { CrowdJournalEntry } from '../run/journal';
import { ABSENT, QUEUING, STANDING, WALKING } from '../run/people';

/** Returns the person who has an id or had it last, or -1 if there is none. */
export function personWithId({ people }: Crowd, id: number): number {
  let person = people.id.indexOf(id);
  while (person >= 0 && people.enteredAt[person] === Infinity) person = people.id.indexOf(id, person + 1);
  return person;
}

export function storyOf(crowd: Crowd, person: number): Story {
  const { people, model, journal, time } = crowd;
  const { settings, goal, needs } = crowd.groupOf(person);
  const isPresent = people.activity[person] !== ABSENT;
  const trail = journal.trailOf(person);
  if (isPresent) trail.push(crowd.positionOf(person));
  const entries = journal.entriesOf(person);
  const episodes = entries.map(
    (entry, index): Episode => ({
      start: entry.time,
      end: entries[index + 1]?.time ?? (isPresent ? time : entry.time),
      level: INDIVIDUAL,
      text: textOf(crowd, entry),
      others: index === entries.length - 1 ? aheadInQueue(crowd, person) : [],
    }),
  );
  const ahead = people.plans[person]?.slice(people.visited[person]).map((station) => station.settings.name) ?? [];
  const wishes = [...chosen(model.facts, goal.yes), ...chosen(model.facts, goal.no).map((fact) => `not ${fact}`)];
  const facts: Story['facts'] = [
    ['Group', settings.name],
    ['Mode', MODE_NAMES[settings.mode]],
    ['Now', isPresent ? stateOf(crowd, person, episodes[episodes.length - 1].text) : 'has left'],
    ['Plan', isPresent ? [...ahead, model.targets[people.destination[person]].name].join(' → ') : ''],
    ['Goal', wishes.join(', ')],
    ['Facts', chosen(model.facts, people.facts[person]).join(', ')],
    ['Speed', `${people.speed[person].toFixed(2)} m/s`],
    ...model.settings.resources.map(({ name }, at): [string, string] => [
      name,
      `${+people.resourceOf(person, at).toFixed(2)}`,
    ]),
    ...model.settings.needs.map(({ name }, at): [string, string] => [
      name,
      isPresent && needs & (1 << at) ? `${Math.min(Math.round(100 * people.needOf(person, at, time)), 100)}%` : '',
    ]),
  ];
  return {
    title: `Person ${people.id[person]}`,
    level: INDIVIDUAL,
    at: trail[trail.length - 1],
    facts: facts.filter(([, value]) => value !== ''),
    episodes,
    trail,
  };
}

function textOf({ model }: Crowd, { activity, target }: CrowdJournalEntry): string {
  const { name } = model.targets[target];
  if (activity === WALKING) return `walks to ${name}`;
  if (activity === STANDING) return `stands at ${name}`;
  return activity === QUEUING
    ? `queues at ${name}`
    : activity === ABSENT
      ? `leaves at ${name}`
      : `is served at ${name}`;
}

function stateOf(crowd: Crowd, person: number, doing: string): string {
  const body = crowd.people.body[person];
  return body !== NOBODY && crowd.isStuck(body)
    ? `${doing}, stuck for ${Math.round(crowd.bodies.stalled[body])} s`
    : doing;
}

function aheadInQueue({ people, service }: Crowd, person: number): number[] {
  if (people.activity[person] !== QUEUING) return [];
  const queue = service.queueAt(people.target[person]);
  return queue
    .slice(0, queue.indexOf(person))
    .slice(-8)
    .map((other) => people.id[other]);
}
