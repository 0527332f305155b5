import type { FocusRequest, Sight } from '../../observer';
import type { FocusPeriod, PlaceFinder, SiteFocus } from '../site/site-focus';
import type { SiteTurn } from '../site/site-turn';
import { placeBefore } from './agents/trip';
import type { Focus, FocusWish } from './errands/focus';
import { PlaceGrid } from './errands/place-grid';
import type { LoggedAct } from './history/log';
import type { LiftedHistory } from './lifted-history';
import { LiftedTurn, type TurnSource, turnId } from './lifted-turn';
import { agentName, namedAct } from './machine/naming';
import { placesOf } from './model/roles';
import type { SimulatorParts } from './saving/parts';

const NOWHERE: readonly number[] = [];

/** The focus of a `LiftedSimulation`, by names and in world seconds. */
export class LiftedFocus implements SiteFocus {
  private grid: { places: PlaceGrid; revision: number; parts: SimulatorParts } | undefined;

  constructor(
    private readonly historyOf: () => LiftedHistory,
    /** This is called just before the focus begins or ends. */
    private readonly beforeSwitch: () => void,
  ) {}

  get isOn(): boolean {
    return this.own.wish !== undefined;
  }

  get count(): number {
    return this.isOn ? this.own.count : 0;
  }

  set(request: FocusRequest | undefined, finder: PlaceFinder): void {
    if (this.isOn !== (request !== undefined)) this.beforeSwitch();
    const { model, run } = this.parts;
    const { universe } = model;
    this.own.wish = request && {
      named: request.names.map((name) => universe.numberOf(name)).filter((object) => object >= 0),
      places: this.placesWithin(request.sights, finder),
      limit: request.limit,
    };
    if (request) return;
    // The next turn is a long one, so the focus ends now and not after it.
    run.decide();
    run.comeIntoTheOpen([]);
    this.own.review(run.turn);
  }

  has(name: string): boolean {
    const { run, model } = this.parts;
    const agent = run.waiting.agentOf[model.universe.numberOf(name)];
    if (!agent || run.machine.absent[agent.id] === 1) return false;
    const { id, trip, roleData } = agent;
    return this.own.includes(agent, () => (trip ? placeBefore(trip, run.turn) : (roleData.routes?.placeOf(id) ?? -1)));
  }

  takeChanges(): { entered: string[]; left: string[] } | undefined {
    const { news } = this.own.log;
    if (news.size === 0) return undefined;
    const lanes = [...news].sort((first, second) => first - second);
    const isInFocus = (lane: number): boolean => this.parts.run.agents[lane].isInFocus;
    news.clear();
    return {
      entered: lanes.filter(isInFocus).map(this.nameOf),
      left: lanes.filter((lane) => !isInFocus(lane)).map(this.nameOf),
    };
  }

  periods(): FocusPeriod[] {
    const history = this.historyOf();
    return this.own.log.spans().map(({ lane, from, to }) => ({
      agent: this.nameOf(lane),
      start: history.timeOf(from),
      end: Number.isFinite(to) ? history.timeOf(to) : to,
    }));
  }

  finePartOfLatest(): SiteTurn {
    const { model } = this.parts;
    const acts = this.latestActs(true).map((act) => namedAct(model, act.schema, act.self, act.objects, act.isTold));
    return this.latestAs(model.level.number, { acts: () => acts });
  }

  coarsePartOfLatest(): SiteTurn {
    const { run, past } = this.parts;
    const since = this.historyOf().periods.at(run.turn - 1)?.from ?? 0;
    const errands = past.errandsEndingAt(run.turn - 1, since, this.latestActs(false));
    return this.latestAs(1, { acts: () => [], errands: () => errands });
  }

  private get parts(): SimulatorParts {
    return this.historyOf().simulator.parts;
  }

  private get own(): Focus {
    const { focus } = this.parts.run;
    if (!focus) throw new Error('only an errand level has a focus');
    return focus;
  }

  private readonly nameOf = (lane: number): string => agentName(this.parts.model, this.parts.run.agents[lane].id);

  /** Lists the latest turn's acts outside trips that name an agent who was then in focus, or those that do not. */
  private latestActs(isFine: boolean): LoggedAct[] {
    const { run, log } = this.parts;
    const { agentOf } = run.waiting;
    const changed = this.own.log.changedAfter(run.turn - 1);
    const wasInFocus = (object: number): boolean => {
      const agent = agentOf[object];
      return agent !== undefined && agent.isInFocus !== changed.has(agent.lane);
    };
    const laneOf = ({ self }: LoggedAct): number => agentOf[self]?.lane ?? 0;
    return log
      .openActs(run.turn - 1, run.turn)
      .filter(({ objects }) => objects.some(wasInFocus) === isFine)
      .sort((first, second) => laneOf(first) - laneOf(second));
  }

  private latestAs(level: number, content: Pick<TurnSource, 'acts' | 'errands'>): SiteTurn {
    const history = this.historyOf();
    const turn = history.simulator.turn - 1;
    const [start, end] = [history.timeOf(turn), history.timeOf(turn + 1)];
    return new LiftedTurn(
      { id: turnId(turn, 'finest'), number: turn + 1, level, start, end },
      { simulator: () => history.simulator, before: { turn }, after: { turn: turn + 1, changes: 0 }, ...content },
    );
  }

  /** A game moves its observer in every frame, so the places are found only when a turn needs them. */
  private placesWithin(sights: readonly Sight[], finder: PlaceFinder): FocusWish['places'] {
    if (sights.length === 0) return () => NOWHERE;
    let known: { grid: PlaceGrid; lists: (number[] | undefined)[] } | undefined;
    return (isRanked = false) => {
      const grid = this.gridOf(finder);
      if (known?.grid !== grid) known = { grid, lists: [] };
      const list = known.lists[Number(isRanked)] ?? grid.within(sights, isRanked);
      known.lists[Number(isRanked)] = list;
      return list;
    };
  }

  private gridOf(finder: PlaceFinder): PlaceGrid {
    const { parts } = this;
    if (this.grid?.revision === finder.revision && this.grid.parts === parts) return this.grid.places;
    const points = placesOf(parts.model).flatMap((place) => {
      const at = finder.of(parts.model.universe.names[place]);
      return at ? { place, at } : [];
    });
    this.grid = { places: new PlaceGrid(points), revision: finder.revision, parts };
    return this.grid.places;
  }
}
