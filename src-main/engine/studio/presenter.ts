import { worldView } from '../regions/planning/inspection/turn-views';
import type { PlanningDefinition } from '../regions/planning/region/planning-definition';
import type { SceneLink } from '../scene/scene';
import { CityViewer } from './city/city-viewer';
import type { CityRequest } from './city/views';
import { MapPlayhead } from './maps/map-playhead';
import type { MapRequest } from './maps/views';
import type { Session } from './session';
import { type PackedTurn, packScenes, packTurn } from './sites/packing';
import { TurnPlayhead } from './sites/turn-playhead';
import type { ShownTurn } from './sites/views';
import type { RunView, Showing } from './views';

const NOTHING_OF_A_MAP: MapRequest = { frame: { limit: 1 }, bodies: [] };
const NOTHING_OF_A_CITY: CityRequest = { layers: [], hidden: false };

/** Tells one window what to show. It remembers what it has told, and leaves out whatever has not changed since. */
export class Presenter {
  /** By part, what that was last made from. */
  private told = new Map<string, unknown[]>();
  private telling = this.told;
  private viewer: CityViewer | undefined;

  constructor(private readonly session: Session) {}

  show(request = NOTHING_OF_A_MAP, ofCity = NOTHING_OF_A_CITY): Showing {
    const { playhead, speed } = this.session;
    const { isPlaying: playing, isMoving, time, end, target, pace } = playhead;
    // An answer that fails half way has told nothing.
    this.telling = new Map(this.told);
    const showing: Showing = { playback: { playing, speed, isMoving, time, end, target, pace }, run: this.run() };
    if (playhead instanceof TurnPlayhead) showing.site = this.site(playhead, showing.run !== undefined);
    if (playhead instanceof TurnPlayhead && playhead.hasMaps) showing.city = this.city(playhead, ofCity);
    else this.telling.delete('city');
    if (playhead instanceof MapPlayhead) showing.map = this.map(playhead, request);
    this.told = this.telling;
    return showing;
  }

  private run(): RunView | undefined {
    const { playhead, branches } = this.session;
    const { definition } = playhead.game ? playhead.world : this.session;
    const site = playhead instanceof TurnPlayhead ? playhead.site : undefined;
    const { summaries, shownId } = branches;
    const scenes = site && this.session.turns.context.scenes.of(playhead.world);
    const { interruptedAt } = this.session;
    const isAnother = this.isNews('playhead', playhead, site?.name);
    const isEdited = this.isNews('project', definition, scenes);
    if (!this.isNews('branches', JSON.stringify(summaries), interruptedAt) && !isAnother && !isEdited) return undefined;
    const { seed } = playhead.world;
    return {
      summary: { kind: definition.kind, name: definition.name, seed, interruptedAt },
      isAnother,
      branches: summaries,
      branchId: shownId,
      site: site && {
        world: { ...worldView(site.simulation), seed },
        index: definition.regions.findIndex(({ name }) => name === site.name),
        scenes: isEdited && scenes ? packScenes(scenes.view, (name, part) => this.isNews(name, part)) : undefined,
      },
      map: playhead instanceof MapPlayhead ? playhead.setup : undefined,
    };
  }

  private site(playhead: TurnPlayhead, isRunNews: boolean): Showing['site'] {
    const { status } = playhead;
    return {
      place: playhead.placeAt(this.session.speed),
      status: this.isNews('status', JSON.stringify(status)) || isRunNews ? status : undefined,
      turn: this.isNews('turn', playhead.turnKey) || isRunNews ? this.packed(playhead.turn) : undefined,
    };
  }

  private packed(turn: ShownTurn): PackedTurn {
    const sent = (this.told.get('links') ?? []) as SceneLink[];
    this.telling.set('links', turn.to.links);
    return packTurn(turn, sent);
  }

  private map(playhead: MapPlayhead, request: MapRequest): Showing['map'] {
    const { scenery: bounds } = request;
    const { scenario } = playhead.region;
    const isDue = this.isNews('scenery', scenario, JSON.stringify(bounds));
    return { view: playhead.view(request), scenery: bounds && isDue ? scenario.scenery(bounds) : undefined };
  }

  private city(playhead: TurnPlayhead, request: CityRequest): Showing['city'] {
    const definition = playhead.world.definition as PlanningDefinition;
    if (this.viewer?.definition !== definition) this.viewer = new CityViewer(definition);
    const { viewer } = this;
    return { view: viewer.view(playhead, request), setup: this.isNews('city', viewer) ? viewer.setup : undefined };
  }

  private isNews(part: string, ...sources: unknown[]): boolean {
    const before = this.told.get(part);
    this.telling.set(part, sources);
    return !before || sources.some((source, index) => source !== before[index]);
  }
}
