import { create } from 'zustand';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { type CallOptions, isStopped } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { errorText } from '../../shell/ui/toast';
import { publishSource } from '../../shell/workspace/documents';

export interface AnalysisState<Result> {
  /** It is set while the analysis runs. */
  progress?: string;
  result?: Result;
  /** The project has changed since the result was found. */
  isOutdated?: boolean;
  fault?: string;
}

/** Runs a long job on the project's text. Stop keeps what the job has found so far, and an edit cancels it. */
export class Analysis<Result> {
  readonly use = create<AnalysisState<Result>>(() => ({}));
  private run: { cancel: AbortController; stop: AbortController } | undefined;

  constructor(private readonly label: string) {}

  get isRunning(): boolean {
    return this.run !== undefined;
  }

  /** The result, unless it is outdated. */
  get current(): Result | undefined {
    const { result, isOutdated } = this.use.getState();
    return isOutdated ? undefined : result;
  }

  /** Resolves with the result, unless it was stopped, cancelled or failed. */
  async start(work: (source: ProjectSource, options: CallOptions) => Promise<Result>): Promise<Result | undefined> {
    publishSource();
    const { source } = useWorkspace.getState();
    if (!source) return undefined;
    this.run?.cancel.abort();
    const run = { cancel: new AbortController(), stop: new AbortController() };
    this.run = run;
    this.use.setState({ progress: this.label }, true);
    const onProgress: CallOptions['onProgress'] = ({ label }) => this.use.setState({ progress: label });
    const outcome = await work(source, {
      signal: run.cancel.signal,
      stop: run.stop.signal,
      label: this.label,
      onProgress,
    }).then(
      (result) => ({ result }),
      (error: unknown) => ({
        fault: isStopped(error) ? 'It was stopped before it had found anything.' : errorText(error),
      }),
    );
    if (this.run !== run) return undefined;
    this.run = undefined;
    this.use.setState(outcome, true);
    return run.stop.signal.aborted ? undefined : this.current;
  }

  stop(): void {
    this.run?.stop.abort();
  }

  outdate(forget: boolean): void {
    const fault = this.run && 'The project changed while this was running.';
    this.run?.cancel.abort();
    this.run = undefined;
    const { result } = this.use.getState();
    this.use.setState(forget ? {} : { result, isOutdated: result !== undefined, fault }, true);
  }
}
