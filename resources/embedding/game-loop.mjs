// A game that walks its camera up to Ashford, buys an apple there, asks about the past, saves and goes on.
import { fileURLToPath } from 'node:url';
import { openWorld } from 'alibi-studio';
import { readProject } from 'alibi-studio/node';

const files = readProject(fileURLToPath(new URL('valley', import.meta.url)));
const world = openWorld(files, { sliced: true });

// The hero and Ann are to meet at the market, so the game keeps her from wandering off.
function keepAnnAtTheMarket() {
  const errand = world.upcoming('Ashford').actions.find(({ agent }) => agent === 'Ashford/ann');
  if (errand) world.deny(errand.text, 'Ashford');
}

function frame(distance, seconds) {
  world.observe([{ site: 'Ashford', distance, visibility: 1 - Math.min(distance / 120, 1) }]);
  keepAnnAtTheMarket();
  for (const event of world.advance(seconds)) {
    if (event.kind === 'level') console.log(`${event.site} goes from level ${event.from} to ${event.to}`);
    if (event.kind === 'alibi') console.log(`  its latest turn has an alibi of ${event.turn.alibi.length} turns`);
    if (event.kind === 'departure') console.log(`${event.traveller} leaves ${event.site} for ${event.to}`);
  }
  world.prepare(2);
}

for (let distance = 300; distance > 0; distance -= 0.5) frame(distance, 0.5);
while (world.sites()[0].level < 3) frame(0, 0.5);

world.set('(increase (apples ann) 1)', 'Ashford');
const purchase = world.act('(buy hero ann)').actions.find(({ agent }) => agent === 'hero');
console.log(purchase.sentence);
world.advance(2);
console.log('The hero has', world.belongings('hero'));

for (const { objects, from, to } of world.ask('(has ?who ring)', { site: 'Ashford' })) {
  console.log(`${objects['?who']} had the ring from ${from} s to ${to} s`);
}

const later = openWorld(files, { saved: world.save() });
console.log(`Restored at ${later.time} s`);
