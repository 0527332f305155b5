import type { GroundedProject, LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { State } from '../../../task/task';
import { StateSweep, type SweepOptions } from '../sampling/sweep';
import type { PlayedTurn } from './check';
import { happenings } from './influences';
import { mirrorsEveryStep } from './mirroring';
import { UnreadFacts } from './unread';

const FINER_STATES_BETWEEN_PAUSES = 256;

/**
 * Visits every state that a run can leave a level in. Those are the states that its own actions, the rules and the
 * fades lead to, from the start and from the projection of every state of the next finer level. So they include, for
 * instance, the state halfway through a macro.
 */
export class LevelSweep {
  private readonly own: StateSweep;
  private finer: LevelSweep | undefined;
  /** For each state that was first met as a projection, the finer state that it came from. */
  private readonly origins = new Map<number, number>();

  constructor(
    private readonly ground: GroundedProject,
    private readonly level: number,
    private readonly maxStates: number,
    merge?: SweepOptions['merge'],
  ) {
    const befalls = isLiving(ground) ? happenings(ground.lives[level - 1]) : undefined;
    this.own = new StateSweep(ground.levels[level - 1].task, maxStates, { merge, befalls });
  }

  /** Whether a state was left out for want of room, at this level or a finer one. */
  get isCut(): boolean {
    return this.own.isCut || Boolean(this.finer?.isCut);
  }

  /** Yields each state, which is valid until the next one. It yields `undefined` to allow a pause. */
  *states(): Generator<State | undefined> {
    const { ground, level, own } = this;
    for (let state = own.next(); state; state = own.next()) yield state;
    const links = ground.links.slice(level - 1);
    if (own.isCut || links.length === 0) return;
    if (ground.project.life.rules.length === 0 && links.every(mirrorsEveryStep)) return;
    const finer = new LevelSweep(ground, level + 1, this.maxStates, hiddenAndUnread(ground, links[0]));
    this.finer = finer;
    for (const finerState of finer.states()) {
      if (!finerState || finer.own.visited % FINER_STATES_BETWEEN_PAUSES === 0) yield undefined;
      if (!finerState || !own.addStart(links[0].projector.project(finerState))) continue;
      this.origins.set(own.found - 1, finer.own.visited - 1);
      for (let state = own.next(); state; state = own.next()) yield state;
    }
  }

  /** The turns, of one action each, that lead to a state. The default is the state last handed out. */
  turnsTo(id = this.own.visited - 1): PlayedTurn[] {
    const origin = this.origins.get(this.own.startOf(id));
    const earlier = origin === undefined ? [] : (this.finer?.turnsTo(origin) ?? []);
    return [...earlier, ...this.own.path(id).map((action) => ({ level: this.level, actions: [action] }))];
  }
}

function isLiving({ project }: GroundedProject): boolean {
  return project.life.rules.length + Object.keys(project.settings.lifetimes).length > 0;
}

/** The finer facts and counters that nothing reads and that the coarser level does not see. `guarded` count as read. */
export function hiddenAndUnread(
  ground: GroundedProject,
  link: LevelLink,
  guarded: Iterable<number> = [],
): UnreadFacts | undefined {
  if (ground.project.life.rules.length > 0) return undefined;
  const shared = [...link.fine.task.facts.keys()].filter((fact) => link.projector.sameAs(fact) >= 0);
  return new UnreadFacts(link, new Set([...shared, ...guarded]));
}
