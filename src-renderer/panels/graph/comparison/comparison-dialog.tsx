import { type ReactNode, useMemo, useState } from 'react';
import type { ComparedGraph, ComparedLevel } from '../../../../src-main/engine/tools/graph/explorer/views';
import { counted } from '../../../run/wording';
import { type CallOptions, call } from '../../../shell/bridge/call';
import { useWorkspace } from '../../../shell/project/store';
import { Modal } from '../../../shell/ui/dialog';
import { exportData } from '../../../shell/ui/file-dialogs';
import { Checkbox, Field, NumberInput } from '../../../shell/ui/inputs';
import { Banner, Button, Spacer, Spinner } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import { showError } from '../../../shell/ui/toast';
import { asSentence } from '../../../shell/ui/wording';
import { GraphCanvas } from '../canvas/graph-canvas';
import { LegendView } from '../canvas/legend-view';
import { subjectOf } from '../canvas/subject';
import { AgentSelect } from '../dialogs/agent-select';
import { legendOf } from '../drawing/legend';
import { actingAgent } from '../model/acting';
import { useGraph } from '../model/store';
import { conclusionOf } from './conclusion';
import { type CountPair, changeText, type DepthRow, depthRows } from './depth-rows';
import { useAnswer } from './use-answer';
import './comparison.css';

const DEPTH = { usual: 4, most: 100 };
const SIDES = ['Before', 'After'];

export type ComparedSides = [before: ComparedLevel, after: ComparedLevel];

interface ComparisonDialogProps {
  title: string;
  /** A new array starts a new comparison. It is absent while the sides are not known. */
  sides: ComparedSides | undefined;
  /** Says why there is nothing to compare. */
  fault?: string;
  /** The fields that choose the sides. */
  children?: ReactNode;
  /** Helps to read the counts. */
  note?: string;
  action?: ReactNode;
  close(): void;
}

/** Shows the graphs of two levels side by side, with their sizes at each depth. */
export function ComparisonDialog({
  title,
  sides,
  fault,
  children,
  note,
  action,
  close,
}: ComparisonDialogProps): ReactNode {
  const source = useWorkspace((state) => state.source);
  const [depth, setDepth] = useState(DEPTH.usual);
  const [oneAgent, setOneAgent] = useState(useGraph.getState().settings.oneAgent);
  const [choice, setChoice] = useState(useGraph.getState().settings.agent);
  const agent = useMemo(() => actingAgent(choice, 1), [choice]);
  const compare = useMemo(() => {
    if (!source || !sides) return undefined;
    const [before, after] = sides;
    return async (options: CallOptions) => ({
      names: sides.map(({ file }) => file),
      graphs: await call('graph.compare', { source, before, after, depth, oneAgent, agent }, options),
    });
  }, [source, sides, depth, oneAgent, agent]);
  const answer = useAnswer(compare);
  const failure = fault ?? answer.fault;
  const shown = failure ? undefined : answer.value;
  const isBusy = answer.isAwaited && !failure;
  return (
    <Modal label={title} className="graph-comparison" onClose={close}>
      <h2>{title}</h2>
      <div className="graph-comparison-fields">
        {children}
        <Spacer />
        <Field label="Depth">
          <NumberInput
            label="Depth"
            min={1}
            max={DEPTH.most}
            value={depth}
            onChange={(value) => setDepth(Math.round(value))}
          />
        </Field>
        <AgentSelect level={1} agent={shown && !isBusy ? shown.graphs[0].view.agent : agent} onChange={setChoice} />
        {agent === undefined && (
          <Checkbox label="Only one agent of each type acts" checked={oneAgent} onChange={setOneAgent} />
        )}
      </div>
      {shown && (
        <p role="status" className="graph-comparison-conclusion">
          {conclusionOf(shown.graphs)}
        </p>
      )}
      <div className="graph-comparison-body" aria-busy={isBusy}>
        {failure && <Banner tone="error">{asSentence(failure)}</Banner>}
        {shown && <Graphs {...shown} />}
      </div>
      <footer>
        {isBusy && <Spinner />}
        <p className="muted">{isBusy ? 'Generating…' : note}</p>
        <Button
          disabled={!shown || isBusy}
          onClick={() => shown && exportCounts(depthRows(shown.graphs)).catch(showError)}
        >
          Export Counts…
        </Button>
        <Button data-autofocus onClick={close}>
          {action ? 'Cancel' : 'Close'}
        </Button>
        {action}
      </footer>
    </Modal>
  );
}

function exportCounts(rows: DepthRow[]): Promise<unknown> {
  const lines = rows.map(({ depth, states, edges }) => [depth, ...states, ...edges].join());
  const file = { name: 'counts-by-depth.csv', filters: [{ name: 'CSV', extensions: ['csv'] }] };
  return exportData(file, ['depth,states before,states after,edges before,edges after', ...lines, ''].join('\n'));
}

function Graphs({ names, graphs }: { names: string[]; graphs: [ComparedGraph, ComparedGraph] }): ReactNode {
  const { views, subjects, framing } = useMemo(() => {
    const views = graphs.map(({ view }) => view);
    return { views, subjects: views.map((view) => subjectOf(view, views)), framing: {} };
  }, [graphs]);
  return (
    <>
      <div className="graph-comparison-graphs">
        {subjects.map((subject, index) => (
          <figure key={SIDES[index]}>
            <figcaption>
              <strong>{SIDES[index]}</strong>
              <span className="truncate" title={names[index]}>
                {names[index]}
              </span>
              <span className="muted">
                {counted(subject.view.states, 'state')} · {counted(subject.view.edges, 'edge')}
              </span>
            </figcaption>
            <div className="graph-comparison-frame">
              <GraphCanvas
                subject={subject}
                framing={framing}
                label={`${SIDES[index]}: the state graph. Plus and minus zoom.`}
              />
            </div>
          </figure>
        ))}
        <LegendView entries={legendOf(views, subjects[0].palette)} />
      </div>
      <Counts
        rows={depthRows(graphs)}
        isCutShort={views.some(({ limit }) => limit !== undefined && limit !== 'depth')}
      />
    </>
  );
}

/** A smaller graph need not be a cheaper level, so the changes are not coloured as good or bad. */
function Counts({ rows, isCutShort }: { rows: DepthRow[]; isCutShort: boolean }): ReactNode {
  return (
    <Scroller label="Counts by depth" className="graph-comparison-counts selectable">
      {(['states', 'edges'] as const).map((kind) => (
        <table key={kind}>
          <caption>{kind === 'states' ? 'States' : 'Edges'} up to each depth</caption>
          <thead>
            <tr>
              {['Depth', ...SIDES, 'Change'].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <CountRow key={row.depth} depth={row.depth} counts={row[kind]} />
            ))}
          </tbody>
        </table>
      ))}
      {isCutShort && <p className="muted">A graph grew too large, so its deeper counts are missing.</p>}
    </Scroller>
  );
}

function CountRow({ depth, counts }: { depth: number; counts: CountPair }): ReactNode {
  return (
    <tr>
      <th scope="row">{depth}</th>
      {SIDES.map((side, index) => (
        <td key={side}>{counts[index]?.toLocaleString('en-US') ?? '–'}</td>
      ))}
      <td className="muted">{changeText(counts)}</td>
    </tr>
  );
}
