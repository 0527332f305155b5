import type { Job } from '../../base/job';
import { Refusal } from '../../base/refusal';
import type { Diagnostic } from '../../pddl/diagnostic';
import type { ProjectSource } from '../../project/source/source';
import type { Scenario } from '../../regions/map/simulation';
import { loadScenario } from '../../regions/map-kinds/load';
import { fingerprintOf } from './fingerprint';
import { Inputs } from './inputs';
import { Run, type RunOptions } from './run';
import { readSpatialRun, type SavedSpatialRun, SPATIAL_RUN_FORMAT } from './saved-run';
import type { Reading, SpatialWorldView } from './views';

/** The run of a crowd, traffic or units project that the designer watches. What fails leaves it as it was. */
export class SpatialSession {
  private current?: Run;
  private fingerprint = '';
  private name = '';

  get isEmpty(): boolean {
    return this.current === undefined;
  }

  get run(): Run {
    if (!this.current) throw new Refusal('no world is loaded');
    return this.current;
  }

  get world(): SpatialWorldView {
    const { scenario, options } = this.run;
    const { layout, tickSeconds, settings } = scenario;
    return { name: this.name, layout, observer: settings.observer, tickSeconds, ...options };
  }

  /** An edit that can affect the run starts it again. The observer stays where it was put, unless its path changed. */
  load(source: ProjectSource, job: Job): { diagnostics: Diagnostic[]; outcome: 'refused' | 'kept' | 'restarted' } {
    const { scenario, diagnostics = [] } = loadScenario(source) ?? {};
    if (!scenario) return { diagnostics, outcome: 'refused' };
    const fingerprint = fingerprintOf(scenario.settings, source);
    const isKept = fingerprint === this.fingerprint;
    if (!isKept) this.carryOver(scenario, job);
    this.fingerprint = fingerprint;
    this.name = scenario.settings.name ?? scenario.settings.kind;
    return { diagnostics, outcome: isKept ? 'kept' : 'restarted' };
  }

  restart({ seed, mode, reading }: Partial<RunOptions> & { reading?: Reading }, job: Job): void {
    const { scenario, options, inputs, tick } = this.run;
    const chosen = { seed: seed ?? options.seed, mode: mode ?? options.mode };
    this.begin(scenario, chosen, reading ?? inputs.readingAt(tick), job);
  }

  save(): SavedSpatialRun {
    const { scenario, options, inputs, tick, endTick } = this.run;
    return {
      format: SPATIAL_RUN_FORMAT,
      kind: 'run',
      world: scenario.settings.kind,
      project: this.name,
      fingerprint: this.fingerprint,
      ...options,
      tickSeconds: scenario.tickSeconds,
      tick,
      endTick,
      readings: inputs.readings,
      orders: inputs.orders,
    };
  }

  /** Leaves the playhead at the start, and gives the time at which the run was saved. */
  open(text: string, job: Job): { time: number; isOfThisProject: boolean } {
    return this.replay(readSpatialRun(text, this.run.scenario.settings.kind), job);
  }

  /** Like `open`, for what an earlier session saved. An edit since then has ended that run, and nothing is given. */
  recover(saved: SavedSpatialRun, job: Job): number | undefined {
    return saved.fingerprint === this.fingerprint ? this.replay(saved, job).time : undefined;
  }

  private replay(saved: SavedSpatialRun, job: Job): { time: number; isOfThisProject: boolean } {
    const { scenario } = this.run;
    const { seed, mode, tickSeconds } = saved;
    const rescaled = (tick: number): number => Math.round((tick * tickSeconds) / scenario.tickSeconds);
    const inputs = new Inputs(
      saved.readings.map((each) => ({ ...each, tick: rescaled(each.tick) })),
      saved.orders.map((each) => ({ ...each, tick: rescaled(each.tick) })),
    );
    this.current = new Run(scenario, { seed, mode }, job, inputs, rescaled(saved.endTick));
    return { time: this.current.timeAt(rescaled(saved.tick)), isOfThisProject: saved.fingerprint === this.fingerprint };
  }

  private carryOver(scenario: Scenario, job: Job): void {
    const { seed, kind, observer } = scenario.settings;
    const old = this.current;
    if (old?.scenario.settings.kind !== kind) {
      this.begin(scenario, { seed, mode: 'adaptive' }, 'path', job);
      return;
    }
    const before = old.scenario.settings;
    const hasSamePath = JSON.stringify(before.observer.path) === JSON.stringify(observer.path);
    const options = before.seed === seed ? old.options : { ...old.options, seed };
    this.begin(scenario, options, hasSamePath ? old.inputs.readingAt(old.tick) : 'path', job);
  }

  private begin(scenario: Scenario, options: RunOptions, reading: Reading, job: Job): void {
    this.current = new Run(scenario, options, job);
    this.current.observe(reading);
  }
}
