// A game that walks its camera up to Ashford, buys an apple there, asks about the past, saves and goes on.
import { fileURLToPath } from 'node:url';
import { openWorld } from 'alibi-studio';
import { readProject } from 'alibi-studio/node';

const files = readProject(fileURLToPath(new URL('valley', import.meta.url)));
const world = openWorld(files, { sliced: true });

function frame(distance, seconds) {
  world.observe([{ site: 'Ashford', distance, visibility: 1 - Math.min(distance / 120, 1) }]);
  for (const event of world.advance(seconds)) {
    if (event.kind === 'level') console.log(`${event.site} goes from level ${event.previous} to ${event.level}`);
    if (event.kind === 'alibi') console.log(`  its latest turn has an alibi of ${event.turn.alibi.length} turns`);
    if (event.kind === 'departure') console.log(`${event.traveller} leaves ${event.site} for ${event.destination}`);
  }
  world.prepare(2);
}

for (let distance = 300; distance > 0; distance -= 0.5) frame(distance, 0.5);
while (world.sites()[0].level < 3) frame(0, 0.5);

// A scene of the game's own: Ann stands at the market with an apple to sell, and Ben does nothing.
world.set(
  `(and (forall (?x - place) (not (at ann ?x))) (forall (?b - building) (not (visiting ann ?b)))
        (at ann market) (visiting ann market) (increase (apples ann) 1))`,
  'Ashford',
);
const purchase = world.act('(buy hero ann)').actions.find(({ agent }) => agent === 'hero');
const distraction = world.upcoming('Ashford').actions.find(({ agent }) => agent === 'Ashford/ben');
if (distraction) world.deny(distraction.text, 'Ashford');
console.log(purchase.sentence);
world.advance(2);
console.log('The hero has', world.belongings('hero'));

for (const { objects, from, to } of world.ask('(has ?who ring)', 'Ashford')) {
  console.log(`${objects['?who']} had the ring from ${from} s to ${to} s`);
}

const later = openWorld(files, { saved: world.save() });
console.log(`Restored at ${later.time} s`);
