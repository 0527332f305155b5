import { Interpreter } from '../../../../pddl/interpreter/interpreter';
import type { NamedState } from '../../../../pddl/interpreter/named-state';
import { type Action, type Call, callText, type TypedName } from '../../../../pddl/model';
import { TypeHierarchy } from '../../../../pddl/type-hierarchy';
import { type ClockSettings, isClockFunction } from '../../../../project/clock';
import { ABSENT, withoutAbsent } from '../../../../project/presence';
import type { Level } from '../../../../project/project';
import type { Snapshot } from '../../../../project/snapshot';
import { Planner } from '../../../../search/planner';
import { ActionTable } from '../../../../task/action-table';
import { actionWith } from '../../../../task/copies';
import { IncrementalRuleEvaluator } from '../../../../task/incremental-rule-evaluator';
import { readNumber } from '../../../../task/numbers';
import { SuccessorGenerator } from '../../../../task/successors';
import {
  factWords,
  type GroundAction,
  type GroundEffect,
  holds,
  NO_CONDITION,
  type State,
  setFact,
  type Task,
} from '../../../../task/task';
import { applyInPlace, deriveFacts } from '../../../../task/transition';
import type { StateChange } from '../../site/views';
import { Footprints } from './footprint';
import { InterferenceLedger } from './interference';
import { AgentLanes } from './lanes';

export const NOBODYS_ACTION: GroundAction = {
  index: -1,
  name: '',
  terms: [],
  precondition: NO_CONDITION,
  adds: [],
  deletes: [],
  updates: [],
  conditional: [],
  cost: 0,
};

function unlessUndefined(value: number): number | null {
  return Number.isNaN(value) ? null : value;
}

function indexByText(calls: readonly Call[]): Map<string, number> {
  return new Map(calls.map((call, index) => [callText(call), index]));
}

/** One level's ground task, together with its agents and with look-ups of facts, numbers and actions by name. */
export class GroundLevel {
  readonly objects: TypedName[];
  readonly hierarchy: TypeHierarchy;
  readonly agents: string[];
  readonly footprints: Footprints;
  readonly factIndex: Map<string, number>;
  readonly numberIndex: Map<string, number>;
  readonly staticFacts: Set<string>;
  readonly staticNumbers: Map<string, number>;
  /** For each agent that may ever be absent, the fact that says so. No domain declares these facts. */
  readonly absences = new Map<string, number>();
  readonly lanes: AgentLanes;
  readonly table: ActionTable;
  readonly derivation: IncrementalRuleEvaluator;
  readonly successors: SuccessorGenerator;
  private readonly actionIndex: Map<string, number>;
  /** The level's own predicates. The task also has facts for projections and for the project's conditions. */
  private readonly predicates: Set<string>;
  private readonly functions: Set<string>;
  private readonly applicableBuffer: Int32Array;
  /** The interpreter that was used last, and the names of the agents that it leaves out. */
  private madeInterpreter: { interpreter: Interpreter; without: string } | undefined;
  private madePlanner: Planner | undefined;
  private madeLedger: InterferenceLedger | undefined;

  constructor(
    readonly level: Level,
    readonly task: Task,
    agentNames: ReadonlySet<string>,
    private readonly clock?: ClockSettings,
  ) {
    this.objects = [...level.domain.constants, ...level.problem.objects];
    this.hierarchy = new TypeHierarchy(level.domain);
    this.agents = this.objects.map((object) => object.name).filter((name) => agentNames.has(name));
    this.lanes = new AgentLanes(level.domain, task, this.agents);
    this.footprints = new Footprints(task);
    this.factIndex = indexByText(task.facts);
    this.numberIndex = indexByText(task.numbers);
    for (const [index, { name, terms }] of task.facts.entries())
      if (name === ABSENT) this.absences.set(terms[0], index);
    this.actionIndex = indexByText(task.actions);
    this.staticFacts = new Set(task.staticFacts.map(callText));
    this.staticNumbers = new Map(task.staticNumbers.map(({ fluent, value }) => [callText(fluent), value]));
    this.predicates = new Set(level.domain.predicates.map((predicate) => predicate.name));
    this.functions = new Set(level.domain.functions.map((declared) => declared.name));
    this.derivation = new IncrementalRuleEvaluator(task);
    this.table = new ActionTable(task);
    this.successors = new SuccessorGenerator(task, undefined, this.table);
    this.applicableBuffer = new Int32Array(task.actions.length);
  }

  get number(): number {
    return this.level.number;
  }

  get planner(): Planner {
    this.madePlanner ??= new Planner(this.task);
    return this.madePlanner;
  }

  /** The level's one ledger. Each user clears it first, and must be finished before the next user begins. */
  get ledger(): InterferenceLedger {
    this.madeLedger ??= new InterferenceLedger(this.task, this.footprints, this.lanes.ofAction);
    return this.madeLedger;
  }

  /** The indices of each agent's actions in the task. Agents without any action are not listed. */
  get actionsByAgent(): ReadonlyMap<string, number[]> {
    return this.lanes.actionsByAgent;
  }

  agentOf({ index }: GroundAction): string {
    return this.lanes.names[this.lanes.ofAction[index]];
  }

  inAgentOrder(actions: readonly GroundAction[]): GroundAction[] {
    return this.lanes.inOrder(actions);
  }

  declarationOf(call: Call): Action | undefined {
    return this.level.domain.actions.find(({ name }) => name === call.name);
  }

  /** Finds the ground action of a call. Returns `undefined` for a call that can never run. */
  findAction(call: Call): GroundAction | undefined {
    const index = this.actionIndex.get(callText(call));
    return index === undefined ? undefined : this.task.actions[index];
  }

  applicable(state: State): GroundAction[] {
    const count = this.successors.applicable(state, this.applicableBuffer);
    const actions = new Array<GroundAction>(count);
    for (let index = 0; index < count; index++) actions[index] = this.task.actions[this.applicableBuffer[index]];
    return actions;
  }

  /** Returns the state after some actions in sequence, followed by an optional effect that belongs to no action. */
  after(state: State, actions: readonly GroundAction[], effect?: GroundEffect): State {
    const result = state.slice();
    for (const action of actions) applyInPlace(this.task, result, action);
    if (effect) applyInPlace(this.task, result, actionWith(NOBODYS_ACTION, effect));
    return result;
  }

  /**
   * Works like `after` for the actions of one turn. They do not interfere, so facts are derived only once at the end.
   */
  afterTurn(state: State, actions: readonly GroundAction[]): State {
    const result = state.slice();
    this.table.applyAll(result, actions);
    deriveFacts(this.task, result);
    return result;
  }

  /** Applies an action to the state itself. This costs time only for what the action touches. */
  applyInPlace(state: State, action: number): void {
    this.table.applyEffects(state, action);
    if (this.task.facts.length === this.task.basicFactCount) return;
    const written: number[] = [];
    this.ledger.pushWrites(action, written);
    this.derivation.update(state, written);
  }

  factHolds(state: State, text: string): boolean {
    const index = this.factIndex.get(text);
    return index === undefined ? this.staticFacts.has(text) : holds(state, index);
  }

  /** Returns the value of a number, or NaN if it has none. */
  numberValue(state: State, text: string): number {
    const index = this.numberIndex.get(text);
    return index === undefined ? (this.staticNumbers.get(text) ?? Number.NaN) : readNumber(this.task, state, index);
  }

  /** Converts a state for the interpreter, which can answer questions about calls that were never grounded. */
  interpret(state: State): { interpreter: Interpreter; named: NamedState } {
    const absent = [...this.absences].flatMap(([agent, fact]) => (holds(state, fact) ? agent : []));
    const without = absent.join(' ');
    if (this.madeInterpreter?.without !== without) {
      const { domain, problem } = withoutAbsent(this.level, new Set(absent));
      this.madeInterpreter = { interpreter: new Interpreter(domain, problem), without };
    }
    const { interpreter } = this.madeInterpreter;
    return { interpreter, named: interpreter.state(this.snapshot(state)) };
  }

  /** Returns the state with an agent marked as absent or as present. */
  withAbsence(state: State, agent: string, isAbsent: boolean): State {
    const fact = this.absences.get(agent);
    if (fact === undefined || holds(state, fact) === isAbsent) return state;
    const result = state.slice();
    setFact(result, fact, isAbsent);
    deriveFacts(this.task, result);
    return result;
  }

  /** Returns the state in which exactly these agents are absent. A saved state needs this, as it holds no absences. */
  withAbsent(state: State, absent: ReadonlySet<string>): State {
    let result = state;
    for (const agent of this.absences.keys()) result = this.withAbsence(result, agent, absent.has(agent));
    return result;
  }

  declares(fact: Call): boolean {
    return this.predicates.has(fact.name);
  }

  snapshot(state: State): Snapshot {
    const { facts, staticFacts, numbers, staticNumbers } = this.task;
    const values = numbers.map((fluent, index) => ({ fluent, value: readNumber(this.task, state, index) }));
    return {
      level: this.number,
      objects: this.objects,
      facts: [...facts.filter((_, index) => holds(state, index)), ...staticFacts].filter((fact) => this.declares(fact)),
      values: [...values, ...staticNumbers].filter(
        ({ fluent, value }) => this.functions.has(fluent.name) && !Number.isNaN(value),
      ),
    };
  }

  /** Lists the differences between two states. The clock's numbers are left out. */
  changes(before: State, after: State): StateChange[] {
    const changes: StateChange[] = [];
    const { facts, numbers } = this.task;
    const words = factWords(this.task);
    for (let word = 0; word < words; word++) {
      for (let bits = before[word] ^ after[word]; bits !== 0; bits &= bits - 1) {
        const index = (word << 5) + 31 - Math.clz32(bits & -bits);
        if (this.declares(facts[index]))
          changes.push({ kind: holds(after, index) ? 'added' : 'removed', text: callText(facts[index]) });
      }
    }
    for (let index = 0, at = words; index < numbers.length; index++, at += 2) {
      if (before[at] === after[at] && before[at + 1] === after[at + 1]) continue;
      const fluent = numbers[index];
      const from = unlessUndefined(readNumber(this.task, before, index));
      const to = unlessUndefined(readNumber(this.task, after, index));
      if (from !== to && !isClockFunction(fluent.name, this.clock))
        changes.push({ kind: 'number', text: callText(fluent), from, to });
    }
    return changes;
  }
}
