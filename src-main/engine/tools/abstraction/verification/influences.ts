import { CLOCK, TIME_OF_DAY, TOTAL_COST } from '../../../pddl/model';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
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

export function influencesOn({ link, project, rules: { coarseLife, fineLife } }: Refiner): Influences {
  const { life, settings } = project;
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
  const demanding = present({
    onArrival: life.arrivals.some((arrival) => fineLife.canState(arrival.holds) && !coarseLife.canState(arrival.holds)),
    onOverrun: settings.onOverrun === 'fail',
  });
  const unmodelled = present({
    clock: fineLife.readsClock || coarseLife.readsClock,
    rules: rules.some(
      (rule) => !canFire(coarseLife, rule) || tellsTime(rule.when?.text) || tellsTime(rule.effect.text),
    ),
    lifetimes: fading.some((call) => !link.coarse.declares(call)),
    pools: Object.keys(settings.pools).length > 0,
    travel: life.travellers.names.length > 0,
    // Only the project's own problem is explored.
    sites: settings.sites?.some(({ problem = settings.problem }) => problem !== settings.problem) ?? false,
    // Each level keeps its own cost, so no finer state says what the coarser level's is.
    [TOTAL_COST]: readBy(link.coarse.level.domain, link.coarse.level.domain.actions).has(TOTAL_COST),
  });
  return {
    modelled: present({ rules: rules.length > 0, lifetimes: fading.length > 0 }).filter(
      (key) => !unmodelled.includes(key),
    ),
    unmodelled: [...unmodelled, ...demanding],
    areDemanding: demanding.length > 0,
  };
}

/**
 * Returns a function that lists the states after each rule that could fire and each fact that could fade, whatever the
 * time. A timed rule that fell due several times in one turn repeats without checking its condition again.
 */
export function happenings({ link: { fine }, project, rules: { fineLife } }: Refiner): (state: State) => State[] {
  const lasting = Object.keys(project.settings.lifetimes);
  const fading = [...fine.task.facts.keys()].filter((fact) => lasting.includes(fine.task.facts[fact].name));
  return (state) =>
    [
      ...project.life.rules
        .filter(({ when, timing }) => !when || !fineLife.canState(when) || fineLife.holds(state, when) || timing)
        .map(({ effect }) => fineLife.effectOf(effect, state)),
      ...fading.filter((fact) => holds(state, fact)).map((fact) => ({ adds: [], deletes: [fact], updates: [] })),
    ].map((effect) => fine.after(state, [], effect));
}
