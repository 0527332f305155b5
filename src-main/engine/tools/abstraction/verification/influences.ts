import { CLOCK, TIME_OF_DAY, TOTAL_COST } from '../../../pddl/model';
import type { Rule } from '../../../project/project';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import type { GroundedProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { LevelLife } from '../../../regions/planning/grounded/level/level-life';
import { canFire } from '../../../regions/planning/grounded/level/upkeep';
import { holds, type State } from '../../../task/task';
import { readBy } from '../../domains/usage';

/** The keys of alibi.json that change a pair's finer level, or its alibis, by more than actions; and `total-cost`. */
export interface Influences {
  /** Rules and fading facts that act between coarse turns, which `happenings` covers. */
  modelled: string[];
  /**
   * The keys that act within an alibi, or depend on the time or on who is present. Only real runs show what they do.
   */
  unmodelled: string[];
  /** Whether one asks more of an alibi than to agree with its turn, so that no argument holds. */
  areDemanding: boolean;
}

export function influencesOn(ground: GroundedProject, { link, rules: { coarseLife, fineLife } }: Refiner): Influences {
  const { life, settings } = ground.project;
  // A run at a still finer level decides which states this pair has to cope with.
  const finer = ground.lives.slice(link.fine.number);
  const rules = life.rules.filter(({ effect }) => effect.parts.some(({ levels }) => levels.includes(link.fine.number)));
  const fading = Object.keys(settings.lifetimes)
    .map((name) => ({ name, terms: [] }))
    .filter((call) => link.fine.declares(call));
  const tellsTime = (text = ''): boolean =>
    settings.clock !== undefined &&
    text
      .toLowerCase()
      .split(/[\s()]+/)
      .some((word) => word === CLOCK || word === TIME_OF_DAY);
  const present = (flags: Record<string, boolean>): string[] => Object.keys(flags).filter((key) => flags[key]);
  // Such a rule changes at the finer level what the coarser one does not change, and the next alibi must undo that.
  const splitsLevels = (rule: Rule): boolean =>
    canFire(coarseLife, rule) &&
    rule.effect.parts.some(({ levels, effect }) => {
      const { name } = effect.kind === 'numeric' ? effect.fluent : effect.atom;
      const { predicates, functions } = link.coarse.level.domain;
      const isHidden = levels.includes(link.fine.number) && !levels.includes(link.coarse.number);
      return isHidden && [...predicates, ...functions].some((declared) => declared.name === name);
    });
  // An alibi must not set such a rule off, and even the coarser level's own action may do so.
  const isHiddenTrap = (rule: Rule): boolean =>
    !rule.timing &&
    canFire(fineLife, rule) &&
    !canFire(coarseLife, rule) &&
    rule.effect.parts.some(({ levels }) => levels.includes(link.coarse.number));
  const demanding = present({
    rules: rules.some((rule) => splitsLevels(rule) || isHiddenTrap(rule)),
    onArrival: life.arrivals.some((arrival) => fineLife.canState(arrival.holds) && !coarseLife.canState(arrival.holds)),
    onOverrun: settings.onOverrun === 'fail',
  });
  const unmodelled = present({
    clock: [coarseLife, fineLife, ...finer].some(({ readsClock }) => readsClock),
    rules:
      rules.some((rule) => !canFire(coarseLife, rule)) ||
      (finer.length > 0 ? life.rules : rules).some(
        ({ when, effect }) => tellsTime(when?.text) || tellsTime(effect.text),
      ),
    lifetimes: fading.some((call) => !link.coarse.declares(call)),
    pools: Object.keys(settings.pools).length > 0,
    supplied: settings.supplied.length > 0,
    travel: life.travellers.names.length > 0,
    // Only the project's own problem is explored.
    sites: settings.sites?.some(({ problem = settings.problem }) => problem !== settings.problem) ?? false,
    // Each level keeps its own cost, so no finer state says what the coarser level's is.
    [TOTAL_COST]: readBy(link.coarse.level.domain, link.coarse.level.domain.actions).has(TOTAL_COST),
  });
  return {
    modelled: present({ rules: life.rules.length > 0, lifetimes: Object.keys(settings.lifetimes).length > 0 }).filter(
      (key) => !unmodelled.includes(key),
    ),
    unmodelled: [...new Set([...unmodelled, ...demanding])],
    areDemanding: demanding.length > 0,
  };
}

/**
 * Returns a function that lists the states after each rule that could fire and each fact that could fade, whatever the
 * time.
 */
export function happenings(life: LevelLife): (state: State) => State[] {
  const { level, project } = life;
  const lasting = Object.keys(project.settings.lifetimes);
  const fading = [...level.task.facts.keys()].filter((fact) => lasting.includes(level.task.facts[fact].name));
  return (state) =>
    [
      ...project.life.rules
        .filter(({ when, timing }) => !when || !life.canState(when) || life.holds(state, when) || timing)
        .map(({ effect }) => life.effectOf(effect, state)),
      ...fading.filter((fact) => holds(state, fact)).map((fact) => ({ adds: [], deletes: [fact], updates: [] })),
    ].map((effect) => level.after(state, [], effect));
}
