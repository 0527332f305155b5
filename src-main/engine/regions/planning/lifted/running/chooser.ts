import { Random } from '../../../../base/random';
import { type Agent, PLAN } from '../agents/agent';
import { type CallTest, optionsTemplate, type WeighCalls } from '../code/actions';
import { footprintTemplates, type ListFootprint } from '../code/footprints';
import type { Machine } from '../machine/machine';
import type { LiftedSchema } from '../model/schema';
import { Ledger } from '../state/ledger';

/**
 * How often a call that does not fit the turn is drawn again. After that all calls are tested or, in a crowd, the agent
 * idles.
 */
const [DRAWS, DRAWS_IN_A_CROWD] = [3, 12];

/** Ends all trips if an action could notice a missing traveller. The turn must then be chosen again. */
export type PlaceTravellers = (schema: LiftedSchema) => void;

/**
 * Chooses the actions of a turn. The agents go in a random order. Each takes the next step of its plan, or picks by
 * weight among idling and those of its calls that interfere with none that was chosen before.
 */
export class Chooser {
  /** The factor on the weights of each schema, for the agents who are not in focus. */
  readonly rates: Float64Array;
  exposure: PlaceTravellers | undefined = undefined;
  /** Tells whether a call may not be chosen just now, though its precondition holds. */
  isWithheld: (self: number, schema: LiftedSchema, objects: readonly number[]) => boolean = () => false;
  readonly idleWeight: number;
  private readonly options: WeighCalls[];
  private readonly footprints: (ListFootprint | undefined)[];
  private readonly ledger: Ledger;
  private readonly random = new Random();
  private readonly order: Agent[] = [];
  private readonly exactWeights: Float64Array;
  /** Whether more than one agent may act, so that footprints matter. */
  private isShared = false;
  /** The call that a filter is asked about is in the `drawn` of this agent. */
  private agent!: Agent;
  private schema!: LiftedSchema;

  constructor(
    private readonly machine: Machine,
    private readonly applies: readonly CallTest[],
    idleWeight: number,
  ) {
    const { model } = machine;
    this.idleWeight = idleWeight;
    this.rates = new Float64Array(model.schemas.length).fill(1);
    this.exactWeights = new Float64Array(model.schemas.length);
    this.options = model.schemas.map((schema) =>
      machine.compiled(`options ${schema.index}`, () => optionsTemplate(model, schema)),
    );
    this.footprints = machine.compiled('footprints', () => {
      const templates = footprintTemplates(model);
      return (own) => templates.map((template) => template?.(own));
    });
    this.ledger = new Ledger(machine.tables);
  }

  /** Brings the weights of some of an agent's choices up to date. */
  weigh(agent: Agent, from: number, to: number): void {
    const { choices } = agent.roleData;
    for (let at = from; at < to; at++)
      agent.weights[at] = this.sum(agent, choices[at], Number.POSITIVE_INFINITY, false);
  }

  beginTurn(isShared: boolean): void {
    this.isShared = isShared;
    if (isShared) this.ledger.clear();
  }

  /** Adds a call to the turn, unless it interferes with another or one of its numbers has no value. */
  admit(agent: Agent, schema: LiftedSchema, objects: readonly number[]): boolean {
    if (!this.fits(agent.id, schema, objects)) return false;
    if (this.isShared && this.footprints[schema.index] !== undefined) this.ledger.record();
    agent.schema = schema;
    agent.objects = objects;
    return true;
  }

  hasValues(self: number, schema: LiftedSchema, objects: readonly number[]): boolean {
    if (!schema.updatesNumbers) return true;
    const { writes, tables, effects } = this.machine;
    const from = writes.count;
    effects[schema.index](self, objects);
    const isDefined = writes.firstUndefined(tables, from) < 0;
    writes.count = from;
    return isDefined;
  }

  /** Gives each due agent an action or none. The choice depends only on `stream`, `turn` and `attempt`. */
  choose(due: readonly Agent[], stream: Random, turn: number, attempt: number): void {
    const { order, random } = this;
    random.branchFrom(stream, turn, attempt);
    for (let at = 0; at < due.length; at++) {
      const other = at === 0 ? 0 : random.below(at + 1);
      order[at] = order[other] ?? due[at];
      order[other] = due[at];
    }
    for (let at = 0; at < due.length; at++) {
      const agent = order[at];
      if (agent.plan === undefined) this.drawFor(agent, attempt > 0);
      else {
        const { schema, objects } = agent.plan.next;
        this.exposure?.(schema);
        if (!this.applies[schema.index](agent.id, objects)) agent.news |= 1 << PLAN;
        else if (!this.isWithheld(agent.id, schema, objects)) this.admit(agent, schema, objects);
      }
    }
  }

  /**
   * An agent is due because an earlier draw already decided against idling. Drawing again among all options, idling
   * included, until the call fits gives each fitting call its proper probability.
   */
  private drawFor(agent: Agent, mayIdle: boolean): void {
    const draws = agent.isInCrowd ? DRAWS_IN_A_CROWD : DRAWS;
    for (let draw = 0; draw < draws; draw++) {
      const schema = this.draw(agent, agent.weights, draw > 0 || mayIdle ? this.idleWeight : 0, false);
      if (schema === undefined) return;
      this.exposure?.(schema);
      if (!this.isWithheld(agent.id, schema, agent.drawn) && this.admit(agent, schema, agent.drawn)) return;
    }
    if (agent.isInCrowd) return;
    const { choices } = agent.roleData;
    for (let at = 0; at < choices.length; at++) {
      if (agent.weights[at] > 0) this.exposure?.(choices[at]);
      this.exactWeights[at] = agent.weights[at] > 0 ? this.sum(agent, choices[at], Number.POSITIVE_INFINITY, true) : 0;
    }
    const schema = this.draw(agent, this.exactWeights, this.idleWeight, true);
    if (schema !== undefined) this.admit(agent, schema, agent.drawn);
  }

  /**
   * Draws a call, leaves its objects in the agent's `drawn`, and returns its schema. Returns `undefined` if the agent
   * idles.
   */
  private draw(agent: Agent, weights: Float64Array, idleWeight: number, mustFit: boolean): LiftedSchema | undefined {
    const { choices } = agent.roleData;
    let total = idleWeight;
    for (let at = 0; at < choices.length; at++) total += weights[at];
    let lot = this.random.next() * total;
    for (let at = 0; at < choices.length; at++) {
      if (lot < weights[at]) return this.sum(agent, choices[at], lot, mustFit) < 0 ? choices[at] : undefined;
      lot -= weights[at];
    }
    return undefined;
  }

  private sum(agent: Agent, schema: LiftedSchema, lot: number, mustFit: boolean): number {
    const { index } = schema;
    const rate = agent.isInFocus ? 1 : this.rates[index];
    const isFiltered = mustFit || agent.kept.undoneBy[index] !== undefined || this.machine.barred.concern(agent.id);
    if (isFiltered) {
      this.agent = agent;
      this.schema = schema;
    }
    const filter = mustFit ? this.keepsGoalsAndFits : isFiltered ? this.keepsGoals : undefined;
    return rate === 0 ? 0 : rate * this.options[index](agent.id, lot / rate, agent.drawn, filter);
  }

  private readonly keepsGoals = (): boolean => {
    const { trial, barred } = this.machine;
    const { id, drawn, kept } = this.agent;
    if (barred.has(this.schema, id, drawn)) return false;
    const goals = kept.undoneBy[this.schema.index];
    if (goals === undefined) return true;
    const { depth } = trial;
    let holds = this.machine.tryCall(this.schema, id, drawn);
    for (let at = 0; holds && at < goals.length; at++) holds = goals[at](id);
    trial.undoTo(depth);
    return holds;
  };

  private readonly keepsGoalsAndFits = (): boolean =>
    this.keepsGoals() &&
    !this.isWithheld(this.agent.id, this.schema, this.agent.drawn) &&
    this.fits(this.agent.id, this.schema, this.agent.drawn);

  private fits(self: number, schema: LiftedSchema, objects: readonly number[]): boolean {
    const footprint = this.footprints[schema.index];
    if (this.isShared && footprint !== undefined) {
      this.ledger.beginAction();
      footprint(self, objects, this.ledger);
      if (!this.ledger.fits()) return false;
    }
    return this.hasValues(self, schema, objects);
  }
}
