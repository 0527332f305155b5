import { Sigma } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OperatorSearch } from '../../../src-main/engine/tools/calibration/operator-search';
import { Banner, Button, EmptyState } from '../../shell/ui/kit';
import { Scroller } from '../../shell/ui/scroller';
import { showError } from '../../shell/ui/toast';
import { percent } from '../../shell/ui/wording';
import { setSetting } from '../../shell/workspace/edits';
import { useCompare } from './store';

function keyOf(operators: OperatorSearch['best']): string {
  return Object.values(operators).join();
}

export function OperatorsPage(): ReactNode {
  const search = useCompare(({ results }) => results.operators);
  if (!search) {
    return (
      <EmptyState icon={Sigma} title="How should an aggregate sum up its members?">
        Press Search to try sum, min, max, mean and median for each class of attribute, and keep the lowest error.
      </EmptyState>
    );
  }
  const { current, tried, noise } = search;
  return (
    <Scroller label="Report" className="compare-report">
      <Verdict search={search} />
      <table className="compare-table selectable" aria-label="Operators">
        <caption>Lowest error first. The noise between full runs is {percent(noise)}.</caption>
        <thead>
          <tr>
            {[...Object.keys(current), 'error'].map((name) => (
              <th key={name}>{name}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {tried.map(({ operators, error }) => (
            <tr key={keyOf(operators)}>
              {Object.entries(operators).map(([key, name]) => (
                <td key={key}>{name}</td>
              ))}
              <td>{percent(error)}</td>
              <td className="muted">{keyOf(operators) === keyOf(current) && "the project's"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Verdict({ search: { current, best, check, stopped } }: { search: OperatorSearch }): ReactNode {
  if (stopped) return null;
  if (!check) return <Banner tone="success">No other operators did better than the project's.</Banner>;
  const figures = `${percent(check.winner)} against the project's ${percent(check.current)}`;
  if (keyOf(best) === keyOf(current))
    return <Banner tone="success">Keep the project's operators: on fresh seeds the first row has {figures}.</Banner>;
  const use = (): Promise<void> => setSetting(['aggregation', 'operators'], best).catch(showError);
  return (
    <Banner tone="info" actions={<Button onClick={use}>Use them</Button>}>
      The first row's operators do better on fresh seeds too: {figures}.
    </Banner>
  );
}
