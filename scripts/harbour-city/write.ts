// Writes the generated parts of the example harbour-city again: npx tsx scripts/harbour-city/write.ts
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Random } from '../../src-main/engine/base/random';
import { crowdOf } from './crowd';
import { CELL_SIZE, COLUMNS, type Quarter, quarterOf, ROWS } from './quarter';
import { allNames, housesOf, problemOf } from './residents';
import { BLOCK, COAST, DRIVE, roadsOf } from './roads';

const FOLDER = join(import.meta.dirname, '../../resources/examples/harbour-city');
const QUARTERS = ['Old Port', 'Fishgate', 'Ropers Walk', 'Beacon End'];
const GATE_COLUMNS = [2, 7, 13, 18];
const [NAMED, COURIERS, EXTRAS, CARS] = [2000, 80, 20_000, 2000];
/** The stored path has a point every so many seconds, for so long, at this many metres a second. */
const WALK = { every: 4, seconds: 600, speed: 1.4, eye: 1.7 };

/** Biome keeps an object on one line where it fits, and the line break keeps the outermost one open. */
function formatted(settings: object): string {
  const input = `{\n${JSON.stringify(settings).slice(1)}`;
  return execFileSync('npx', ['biome', 'format', '--stdin-file-path=settings.json'], { input, encoding: 'utf8' });
}

function write(path: string, content: string | object): void {
  mkdirSync(dirname(join(FOLDER, path)), { recursive: true });
  writeFileSync(join(FOLDER, path), typeof content === 'string' ? content : formatted(content));
}

/** An observer who walks round a quarter, and looks where it is going. */
function pathRound({ round }: Quarter, [left, top]: number[]): object[] {
  const pointAt = (metres: number): number[] => {
    for (let corner = 0, rest = metres; ; corner++) {
      const [[x, y], [toX, toY]] = [round[corner % round.length], round[(corner + 1) % round.length]];
      const length = Math.abs(toX - x) + Math.abs(toY - y);
      const along = (from: number, to: number): number => Math.round(from + ((to - from) * rest) / length);
      if (rest <= length) return [left + along(x, toX), WALK.eye, top + along(y, toY)];
      rest -= length;
    }
  };
  return Array.from({ length: WALK.seconds / WALK.every + 1 }, (_, step) => {
    const time = step * WALK.every;
    return { time, at: pointAt(time * WALK.speed), lookAt: pointAt(time * WALK.speed + 12) };
  });
}

const random = new Random(1);
const names = allNames(random).slice(0, NAMED);
const settings = JSON.parse(readFileSync(join(FOLDER, 'alibi.json'), 'utf8'));
const [width, height] = [COLUMNS * CELL_SIZE, ROWS * CELL_SIZE];
settings.sites = [];
settings.travel.travellers = [];
for (const [index, name] of QUARTERS.entries()) {
  const folder = name.toLowerCase().replaceAll(' ', '-');
  const [quarter, houses] = [quarterOf(random), housesOf(random)];
  const residents = names.splice(0, NAMED / QUARTERS.length);
  const couriers = residents.splice(0, COURIERS / QUARTERS.length);
  const position = [GATE_COLUMNS[index] * BLOCK, COAST + DRIVE + height / 2];
  write(`${folder}/map.txt`, quarter.map);
  write(`${folder}/alibi.json`, crowdOf(name, quarter, houses, EXTRAS / QUARTERS.length, random));
  write(`${folder}/people.pddl`, problemOf(folder, houses, residents, couriers, random));
  const extras = { pool: 'stranger', home: 'lives', job: 'works' };
  settings.sites.push({
    name,
    position,
    problem: `${folder}/people.pddl`,
    crowd: { map: `${folder}/alibi.json`, extras },
  });
  settings.travel.travellers.push(
    ...couriers.map((courier) => ({ name: courier, home: name, roams: true, stay: 30 + random.below(240) })),
  );
  if (index === 0) settings.observer.path = pathRound(quarter, [position[0] - width / 2, position[1] - height / 2]);
}
write('roads/alibi.json', roadsOf(CARS, GATE_COLUMNS));
write('alibi.json', settings);
