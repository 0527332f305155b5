import type { Random } from '../../../../base/random';
import { type Agent, OWN, PLAN, SOCIAL, STEPS } from '../agents/agent';
import type { Trip } from '../agents/trip';
import type { Waiting } from '../agents/waiting';
import type { Trips } from '../errands/trips';
import type { Machine } from '../machine/machine';
import { NEVER } from '../model/model';
import type { Chooser } from './chooser';
import type { LiftedIntent } from './intent';
import type { WakeTimes } from './wake-times';

/**
 * If an agent's actions with others read more than this, it checks them every turn, which is cheaper than waiting on it
 * all.
 */
const MOST_SOCIAL_READS = 48;
/** No agent is scheduled further ahead than this, so that invalid entries do not pile up in the calendar. */
const FURTHEST_WAKE = 2000;

/** Lets the agents who have a reason to decide what they do next: follow a plan, make one, set out, or wait. */
export class Decisions {
  /** The turn that was last prepared, or is being prepared. */
  preparedAt = -1;
  /** The agents who were found to be due in that turn. */
  readonly ready: Agent[] = [];
  /** How many examinations have begun so far. */
  examined = 0;
  /** The lanes of the agents who are still to be examined in this round. */
  private readonly batch: number[] = [];
  private isPartway = false;

  constructor(
    private readonly machine: Machine,
    private readonly agents: readonly Agent[],
    private readonly waiting: Waiting,
    private readonly intent: LiftedIntent,
    private readonly chooser: Chooser,
    private readonly wakeTimes: WakeTimes,
    private readonly trips: Trips | undefined,
    private readonly random: Random,
  ) {}

  /** How many agents wait to be examined after `prepare` has stopped partway. */
  get waitingCount(): number {
    return this.isPartway ? Math.max(this.batch.length, 1) : 0;
  }

  /**
   * Lets every agent decide that has a reason to. A second call in one turn handles only what has changed since the
   * first. If `mustStop` stops it between two agents, it returns false, and nothing may change the run until another
   * call has finished the work. The decisions are the same either way.
   */
  prepare(turn: number, mayTravel: boolean, mustStop?: () => boolean): boolean {
    const { waiting, wakeTimes, machine, batch } = this;
    waiting.now = turn;
    if (this.preparedAt !== turn) {
      this.preparedAt = turn;
      while (this.ready.length > 0) this.ready.pop();
      this.intent.beginTurn();
      machine.reads.close(0);
      if (wakeTimes.readsClock) machine.setClock(turn);
    }
    if (turn >= wakeTimes.next) wakeTimes.enter(turn);
    this.isPartway = true;
    if (batch.length === 0) waiting.calendar.take(turn, batch);
    while (batch.length > 0) {
      if (mustStop?.()) return false;
      const agent = this.agents[batch.pop() as number];
      this.examined++;
      if (agent.wakeAt === turn) this.attend(agent, mayTravel);
      if (batch.length === 0) waiting.calendar.take(turn, batch);
    }
    this.isPartway = false;
    this.intent.endRound();
    waiting.now = turn + 1;
    return true;
  }

  /** Examines one agent, and lists it as ready or schedules its next examination. */
  attend(agent: Agent, mayTravel: boolean): void {
    const { preparedAt: turn, waiting } = this;
    if (agent.trip !== undefined && this.travelsOn(agent, agent.trip)) return;
    agent.wakeAt = NEVER;
    if (agent.freeAt > turn || this.machine.absent[agent.id] === 1) {
      agent.dueAt = NEVER;
      agent.chance = -1;
      if (agent.freeAt > turn) waiting.schedule(agent, agent.freeAt);
      return;
    }
    if ((agent.news & ~(1 << SOCIAL)) !== 0 || agent.retryAt <= turn) this.think(agent, mayTravel);
    else if (agent.news !== 0) this.weighCompany(agent);
    if (agent.dueAt > turn) {
      const next = agent.trip ? agent.trip.end : agent.news !== 0 ? turn + 1 : agent.dueAt;
      const soonest = Math.min(next, agent.retryAt);
      if (soonest < NEVER) waiting.schedule(agent, agent.trip ? soonest : Math.min(soonest, turn + FURTHEST_WAKE));
    } else if (agent.readyAt !== turn) {
      agent.readyAt = turn;
      this.ready.push(agent);
    }
  }

  /** Ends a trip that is over or no longer wanted. Returns whether the trip continues. */
  private travelsOn(agent: Agent, trip: Trip): boolean {
    const { preparedAt: turn, waiting, machine } = this;
    const isPunctual = agent.retryAt > turn;
    if (turn < trip.end && isPunctual && (agent.news & (1 << STEPS)) === 0) {
      const start = machine.reads.open();
      if (this.intent.staysOnCourse(agent)) {
        agent.news &= 1 << PLAN;
        agent.wakeAt = NEVER;
        waiting.cancel(agent, OWN);
        waiting.waitOnReads(agent, OWN, start);
        waiting.schedule(agent, Math.min(trip.end, agent.retryAt));
        return true;
      }
      machine.reads.close(start);
    }
    // An agent that arrives with nothing changed in the meantime takes the next step of its plan without deciding
    // again.
    const isUndisturbed = agent.news === 0 && isPunctual;
    this.trips?.end(agent, turn, turn);
    if (isUndisturbed && agent.plan?.step === 0 && agent.freeAt <= turn) {
      agent.news = 0;
      agent.dueAt = turn;
    }
    return false;
  }

  private think(agent: Agent, mayTravel: boolean): void {
    const { preparedAt: turn, waiting, machine } = this;
    const trips = mayTravel ? this.trips : undefined;
    const start = machine.reads.open();
    const resolve = this.intent.resolve(agent, turn);
    agent.news = resolve === 'postponed' ? 1 << OWN : 0;
    waiting.cancel(agent, OWN);
    waiting.cancel(agent, SOCIAL);
    const isTravelling =
      resolve === 'plan'
        ? trips?.tryRoute(agent, turn)
        : resolve === 'free' && trips?.tryWander(agent, turn, this.wakeTimes.next);
    if (resolve === 'free' && !isTravelling) {
      this.chooser.weigh(agent, 0, agent.roleData.firstSocial);
      waiting.waitOnReads(agent, OWN, start);
      this.weighCompany(agent);
      return;
    }
    agent.chance = -1;
    agent.dueAt = resolve === 'plan' && !isTravelling ? turn : NEVER;
    if (isTravelling) waiting.waitOnReads(agent, OWN, start);
    else machine.reads.close(start);
  }

  /** Weighs a free agent's actions with others. If its chance to act has changed, draws again when it will act. */
  private weighCompany(agent: Agent): void {
    const { preparedAt: turn, waiting, chooser } = this;
    const { reads, crowds } = this.machine;
    const { weights, roleData } = agent;
    agent.news = 0;
    if (roleData.firstSocial < weights.length) {
      const start = reads.open();
      crowds.wasAsked = false;
      chooser.weigh(agent, roleData.firstSocial, weights.length);
      agent.isInCrowd = crowds.wasAsked;
      waiting.cancel(agent, SOCIAL);
      if (reads.count - start <= MOST_SOCIAL_READS) waiting.waitOnReads(agent, SOCIAL, start);
      else {
        reads.close(start);
        agent.news = 1 << SOCIAL;
      }
    }
    let total = 0;
    for (let at = 0; at < weights.length; at++) total += weights[at];
    const chance = total > 0 ? total / (total + chooser.idleWeight) : 0;
    // The idle time is memoryless, so a draw stays valid for as long as the chance stays the same.
    if (chance === agent.chance) return;
    agent.chance = chance;
    agent.dueAt = chance > 0 ? Math.min(NEVER, turn + this.random.failuresBefore(chance)) | 0 : NEVER;
  }
}
