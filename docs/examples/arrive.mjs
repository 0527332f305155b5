// Runs a project unseen for some world seconds, brings the observer close, and prints the turns so far with their alibis.
import { openWorld } from 'alibi-studio';
import { readProject } from 'alibi-studio/node';

const [folder, seconds] = process.argv.slice(2);
const world = openWorld(readProject(folder));

world.observe([{ distance: 500, visibility: 0 }]);
world.advance(Number(seconds));
console.log(`Far away: level ${world.sites()[0].level}`);

world.observe([{ distance: 10, visibility: 1 }]);
console.log(`Close by: level ${world.sites()[0].level}`);

function print({ level, start, end, actions, alibi = [] }) {
  const deeds = actions.map(({ text }) => text).join(' ');
  console.log(`${'  '.repeat(level)}level ${level}, ${start} to ${end} s: ${deeds}`);
  alibi.forEach(print);
}
world.history().forEach(print);
