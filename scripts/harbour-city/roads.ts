/** Writes the traffic project of the city: a grid of streets inland, and a drive down to the gate of each quarter. */

export const BLOCK = 95;
const [COLUMNS, ROWS] = [21, 10];
/** The y of the coast road, and the metres from there to the gates. */
export const [COAST, DRIVE] = [(ROWS - 1) * BLOCK, 50];
/** Every so many streets one is an avenue, which has the right of way, and lights where it meets another. */
const AVENUE_EVERY = 4;

export function roadsOf(cars: number, gateColumns: readonly number[]): object {
  const junctions: Record<string, [number, number]> = {};
  const controls: Record<string, string> = {};
  const roads: object[] = [];
  const nameOf = (column: number, row: number): string => `${String.fromCharCode(65 + column)}${row + 1}`;
  const kind = (isAvenue: boolean): object => (isAvenue ? { priority: 1 } : { speed: 8.5 });
  for (let row = 0; row < ROWS; row++)
    for (let column = 0; column < COLUMNS; column++) {
      const from = nameOf(column, row);
      const [runsAlong, runsDown] = [(ROWS - 1 - row) % AVENUE_EVERY === 0, column % AVENUE_EVERY === 0];
      junctions[from] = [column * BLOCK, row * BLOCK];
      if (runsAlong && runsDown) controls[from] = 'lights';
      if (column + 1 < COLUMNS) roads.push({ from, to: nameOf(column + 1, row), ...kind(runsAlong) });
      if (row + 1 < ROWS) roads.push({ from, to: nameOf(column, row + 1), ...kind(runsDown) });
    }
  for (const [index, column] of gateColumns.entries()) {
    const gate = `gate ${index + 1}`;
    junctions[gate] = [column * BLOCK, COAST + DRIVE - 8];
    roads.push({ from: nameOf(column, ROWS - 1), to: gate, speed: 6 });
  }
  return { format: 1, kind: 'traffic', name: 'The streets', cars, control: 'priority', controls, junctions, roads };
}
