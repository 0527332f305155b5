import type { ReactNode } from 'react';
import type { GraphStatistics } from '../../../../src-main/engine/tools/graph/statistics/statistics';
import { counted } from '../../../run/wording';

const MOST_DEPTHS = 200;

interface Row {
  name: string;
  hint?: string;
  counts: number[];
}

export function StatisticsView({ statistics }: { statistics: GraphStatistics }): ReactNode {
  const { branching, deadEnds, goalStates, selfLoops, cycles, depths, predicates } = statistics;
  const onCycles = `${counted(cycles.states, 'state')} in ${counted(cycles.components, 'component')}`;
  const figures = [
    ['Branching factor', `${branching.mean.toFixed(2)}, at most ${branching.most}`],
    ['Goal states', goalStates],
    ['Dead ends', deadEnds],
    ['Self-loops', selfLoops],
    ['On cycles', cycles.components > 0 ? onCycles : 0],
  ];
  const depthRows = depths.map(({ states, edges }, depth) => ({ name: String(depth), counts: [states, edges] }));
  const predicateRows = predicates.map(({ name, changed, read, written, readers, writers }) => ({
    name,
    hint: `${name}\nRead by: ${readers.join(', ') || 'no action'}\nWritten by: ${writers.join(', ') || 'no action'}`,
    counts: [changed, read, written],
  }));
  return (
    <>
      <dl>
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{value.toLocaleString('en-US')}</dd>
          </div>
        ))}
      </dl>
      <CountTable headings={['Depth', 'States', 'Edges']} rows={depthRows.slice(0, MOST_DEPTHS)} />
      {depths.length > MOST_DEPTHS && <p className="muted">And so on, to depth {depths.length - 1}.</p>}
      <CountTable headings={['Predicate', 'Changed', 'Read', 'Written']} rows={predicateRows} />
      <p className="muted">A predicate's counts are of edges.</p>
    </>
  );
}

/** Each row has a bar for its first count. */
function CountTable({ headings, rows }: { headings: string[]; rows: Row[] }): ReactNode {
  const most = Math.max(1, ...rows.map(({ counts }) => counts[0]));
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, hint, counts }) => (
          <tr key={name} title={hint} style={{ backgroundSize: `${(100 * counts[0]) / most}% 80%` }}>
            <th scope="row">{name}</th>
            {counts.map((count, column) => (
              <td key={headings[column + 1]}>{count.toLocaleString('en-US')}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
