import type { GroundAction, GroundCondition, GroundEffect, State, Task } from '../../../../../task/task';
import { holds, NO_CONDITION, setFact } from '../../../../../task/task';
import { impliedBy } from '../../level/formula';
import { isJoint, membersOf } from '../../level/joint-action';
import type { Leg } from './leg';

const MAY_ACT = 0;
const JUST_PASSED = 1;
const FIRST_STAGE = 2;

/**
 * Turns several legs into one planning task, so that the search in an early leg knows what a later leg needs.
 *
 * The task's states begin with whole words of new facts: one for each stage, and one for each event that has happened
 * in the current leg. The level's own facts follow. The task's actions are the level's, then one checkpoint to end each
 * leg.
 */
export class StagedTask {
  readonly task: Task;
  /** For each action of the task before the checkpoints, the action of the level that it stands for. */
  readonly actions: readonly GroundAction[];
  private readonly plainCount: number;
  private readonly shift: number;
  private readonly firstMarker: number;
  private readonly absences: { agent: string; stages: number[] }[];

  /** An action that `onlyAsEvent` accepts may run only in a leg that has it as an event, and only once. */
  constructor(
    base: Task,
    start: State,
    private readonly legs: readonly Leg[],
    actions: readonly GroundAction[],
    private readonly onlyAsEvent: (action: GroundAction) => boolean,
  ) {
    this.firstMarker = FIRST_STAGE + legs.length + 1;
    const markerCount = legs.reduce((count, leg) => count + leg.events.length, 0);
    this.shift = Math.ceil((this.firstMarker + markerCount) / 64) * 64;
    const initial = new Int32Array(this.shift / 32 + base.words);
    initial.set(start, this.shift / 32);
    setFact(initial, FIRST_STAGE, true);
    setFact(initial, MAY_ACT, !legs[0].instant);
    const named = new Set(actions.flatMap(({ terms }) => terms));
    this.absences = [
      ...new Set([...new Set(legs.map(({ absent }) => absent))].flatMap((agents) => [...(agents ?? [])])),
    ]
      .filter((agent) => named.has(agent))
      .map((agent) => ({
        agent,
        stages: legs.flatMap(({ absent }, leg) => (absent?.has(agent) ? FIRST_STAGE + leg : [])),
      }));
    const plain = actions.filter((action) => !membersOf(action).some(onlyAsEvent));
    const { steps, sources } = this.eventSteps(new Set(actions));
    this.plainCount = plain.length;
    this.actions = [...plain, ...sources];
    this.task = {
      ...base,
      facts: [
        ...Array.from({ length: this.shift }, (_, index) => ({ name: `stage ${index}`, terms: [] })),
        ...base.facts,
      ],
      basicFactCount: base.basicFactCount + this.shift,
      declaredFactCount: base.declaredFactCount + this.shift,
      actions: [...plain.map((action) => this.step(action)), ...steps, ...this.checkpoints()],
      strata: base.strata.map((rules) =>
        rules.map(({ head, body }) => ({ head: head + this.shift, body: this.shiftedCondition(body) })),
      ),
      words: initial.length,
      initial,
      metric: undefined,
      goal: { ...NO_CONDITION, positive: [FIRST_STAGE + legs.length] },
    };
  }

  /** Returns the level's own state within a staged state, without copying. */
  inner(state: State): State {
    return state.subarray(this.shift / 32);
  }

  /** Returns the index of the leg that is under way. After the last leg, it returns the number of legs. */
  stage(state: State): number {
    let stage = 0;
    while (!holds(state, FIRST_STAGE + stage)) stage++;
    return stage;
  }

  justPassedCheckpoint(state: State): boolean {
    return holds(state, JUST_PASSED);
  }

  /** Cuts a plan of the staged task at its checkpoints. */
  plansOf(plan: readonly number[]): GroundAction[][] {
    const plans: GroundAction[][] = [[]];
    for (const index of plan) {
      if (index < this.actions.length) plans[plans.length - 1].push(this.actions[index]);
      else plans.push([]);
    }
    return plans.slice(0, -1);
  }

  /** Tells whether an action of the task is an action of the level that stands for no event. */
  isInvented(index: number): boolean {
    return index < this.plainCount;
  }

  /** Makes a copy of each action for each event that it can stand for. */
  private eventSteps(available: ReadonlySet<GroundAction>): { steps: GroundAction[]; sources: GroundAction[] } {
    const sources: GroundAction[] = [];
    const steps: GroundAction[] = [];
    const joint = [...available].filter(isJoint);
    let marker = this.firstMarker;
    this.legs.forEach((leg, stage) => {
      for (const action of leg.events.length > 0 ? joint : []) {
        const markerOf = (member: GroundAction): number[] => {
          const event = leg.events.findIndex(({ actions }) => actions.includes(member));
          return event < 0 ? [] : [marker + event];
        };
        const reserved = action.members.filter(this.onlyAsEvent);
        const markers = action.members.flatMap(markerOf);
        const unset = reserved.flatMap(markerOf);
        if (markers.length === 0 || unset.length < reserved.length) continue;
        sources.push(action);
        steps.push(this.step(action, { stage, markers, unset }));
      }
      for (const event of leg.events) {
        for (const action of event.actions.filter((each) => available.has(each))) {
          sources.push(action);
          steps.push(this.step(action, { stage, markers: [marker], unset: [marker] }));
        }
        marker++;
      }
    });
    return { steps, sources };
  }

  /** A step that stands for events sets their `markers`, and needs those in `unset` to be still false. */
  private step(action: GroundAction, event?: { stage: number; markers: number[]; unset: number[] }): GroundAction {
    const { positive, negative, comparisons } = this.shiftedCondition(action.precondition);
    const effect = this.shiftedEffect(action);
    return {
      index: action.index,
      name: action.name,
      terms: action.terms,
      cost: 1,
      precondition: {
        positive: [MAY_ACT, ...(event ? [FIRST_STAGE + event.stage] : []), ...positive],
        negative: [...(event?.unset ?? []), ...this.stagesWithout(action), ...negative],
        comparisons,
      },
      adds: [...(event?.markers ?? []), ...effect.adds],
      deletes: [JUST_PASSED, ...effect.deletes],
      updates: effect.updates,
      conditional: action.conditional.map((each) => ({
        ...this.shiftedEffect(each),
        condition: this.shiftedCondition(each.condition),
      })),
    };
  }

  /** Returns the stages in which an agent that the action names is absent. */
  private stagesWithout({ terms }: GroundAction): number[] {
    return this.absences.filter(({ agent }) => terms.includes(agent)).flatMap(({ stages }) => stages);
  }

  private checkpoints(): GroundAction[] {
    let marker = this.firstMarker;
    return this.legs.map((leg, stage) => {
      const { positive, negative, comparisons } = this.shiftedCondition(impliedBy(leg.target.formula));
      const markers = leg.events.map(() => marker++);
      const effect = this.shiftedEffect(leg.effect ?? { adds: [], deletes: [], updates: [] });
      const nextMayAct = !this.legs.at(stage + 1)?.instant;
      return {
        index: -1,
        name: 'end of leg',
        terms: [],
        cost: 1,
        precondition: { positive: [FIRST_STAGE + stage, ...markers, ...positive], negative, comparisons },
        adds: [...(nextMayAct ? [MAY_ACT] : []), JUST_PASSED, FIRST_STAGE + stage + 1, ...effect.adds],
        deletes: [...(nextMayAct ? [] : [MAY_ACT]), FIRST_STAGE + stage, ...effect.deletes],
        updates: effect.updates,
        conditional: [],
      };
    });
  }

  private shifted(facts: readonly number[]): number[] {
    return facts.map((fact) => fact + this.shift);
  }

  private shiftedCondition({ positive, negative, comparisons }: GroundCondition): GroundCondition {
    return { positive: this.shifted(positive), negative: this.shifted(negative), comparisons };
  }

  private shiftedEffect({ adds, deletes, updates }: GroundEffect): GroundEffect {
    return { adds: this.shifted(adds), deletes: this.shifted(deletes), updates };
  }
}
