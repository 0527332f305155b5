import { Refusal } from '../../../base/refusal';
import type { Call, Effect } from '../../../pddl/model';
import { printEffect } from '../../../pddl/printing/print';
import { substituteCondition, substituteEffect } from '../../../pddl/substitute';
import { partialCondition } from '../../../project/embedded-pddl';
import { type LevelCondition, type Project, SELF, type SiteDefinition } from '../../../project/project';
import { givingOf } from '../../../project/travellers';
import { vocabularyOf } from '../../../project/vocabulary';
import type { Belongings, Gate } from '../../region';
import { recordChange } from '../directing/directing';
import { partsOf } from '../directing/replacing';
import { failureView } from '../inspection/turn-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { TurnUnderWay } from './turn-under-way';

/** How travellers enter and leave a site. Each is an outside change, which every finer level replays. */
export class SiteGate implements Gate {
  constructor(
    private readonly simulation: SiteSimulation,
    private readonly siteOf: () => SiteDefinition,
    private readonly turn: TurnUnderWay,
  ) {}

  has(traveller: string): boolean {
    return !this.simulation.absent.has(traveller);
  }

  setLeaving(traveller: string, isLeaving: boolean): void {
    this.turn.dropPreview();
    this.simulation.setFirstGoal(traveller, isLeaving ? exitCondition(this.siteOf(), SELF) : undefined);
  }

  /** It asks the levels that know the latest turn. Finer ones will be held to the answer in their alibis. */
  isReadyToLeave(traveller: string): boolean {
    const condition = exitCondition(this.siteOf(), traveller);
    return !this.simulation.isBusy(traveller) && (!condition || this.simulation.holdsAsFarAsKnown(condition));
  }

  belongingsOf(traveller: string): Belongings {
    return this.turn.before(() => belongingsOf(this.simulation, traveller));
  }

  /** Every fact about the traveller that can change goes with it. */
  release(traveller: string, towards: string): Belongings {
    const { simulation } = this;
    const { time } = simulation.history;
    const condition = exitCondition(this.siteOf(), traveller);
    const depart = (): Belongings => {
      const taken = belongingsOf(simulation, traveller);
      const parts = [
        ...erasing(simulation, traveller),
        ...givingOf({ facts: [], values: taken.values.map(({ fluent }) => ({ fluent, value: 0 })) }),
      ];
      const told = condition && { condition: condition.text, heldAt: time };
      const effect = printEffect({ kind: 'and', parts });
      recordChange(simulation, { kind: 'retire', name: traveller, site: towards, effect, ...told });
      return taken;
    };
    return this.turn.before(() => (condition ? simulation.boundBy({ time, condition }, depart) : depart()));
  }

  admit(traveller: string, from: string, pack: Belongings): Belongings {
    const { simulation } = this;
    const site = this.siteOf();
    const { levels, settings } = site.project;
    const words = vocabularyOf(levels[levels.length - 1]);
    const part = (isStated: boolean): Belongings => ({
      facts: pack.facts.filter((fact) => words.hasBasicFact(fact) === isStated),
      values: pack.values.filter(({ fluent }) => words.hasNumber(fluent) === isStated),
    });
    const arrival = site.arrives ? [substituteEffect(site.arrives, new Map([[SELF, traveller]]))] : [];
    // At the start the pack also holds where its home's problem places the traveller, which goes before `arrives`.
    const placed = new Set(
      pack.facts.map(({ name }) => name).filter((name) => !settings.travel.carries.includes(name)),
    );
    const placing = arrival
      .flatMap(partsOf)
      .filter((effect) => !(effect.kind === 'add' && placed.has(effect.atom.name)));
    const effect = printEffect({ kind: 'and', parts: [...placing, ...givingOf(part(true))] });
    this.turn.before(() => recordChange(simulation, { kind: 'spawn', name: traveller, site: from, effect }));
    return part(false);
  }
}

const exitConditions = new WeakMap<object, Map<string, LevelCondition>>();

/**
 * What must hold for the traveller to leave or, with `SELF` for its name, for any. Sites that share it get the same
 * object, and so what is built from it.
 */
function exitCondition({ leaves, project }: SiteDefinition, name: string): LevelCondition | undefined {
  if (!leaves) return undefined;
  const known = exitConditions.get(leaves) ?? new Map<string, LevelCondition>();
  const condition =
    known.get(name) ?? partialCondition(substituteCondition(leaves, new Map([[SELF, name]])), project.levels);
  exitConditions.set(leaves, known.set(name, condition));
  return condition;
}

const travellerSets = new WeakMap<string[], Set<string>>();

function ownerOf({ life, settings }: Project, { name, terms }: Call): string | undefined {
  const { names } = life.travellers;
  const travellers = travellerSets.get(names) ?? new Set(names);
  travellerSets.set(names, travellers);
  return settings.travel.carries.includes(name) ? terms.find((term) => travellers.has(term)) : undefined;
}

/** What a traveller at this site has. It finds alibis where the running level has no word for some of it. */
function belongingsOf(simulation: SiteSimulation, name: string): Belongings {
  const { project } = simulation;
  const named = simulation.changeableAbout(name);
  const isOwned = (call: Call): boolean => ownerOf(project, call) === name;
  const [facts, numbers] = [named.facts.filter(isOwned), named.numbers.filter(isOwned)];
  const level = project.levels.slice(simulation.level - 1, -1).find((each) => {
    const words = vocabularyOf(each);
    return facts.every((fact) => words.hasBasicFact(fact)) && numbers.every((fluent) => words.hasNumber(fluent));
  });
  const number = level?.number ?? project.levels.length;
  const failure = number > simulation.level ? simulation.lookBack(number) : undefined;
  if (failure) throw new Refusal(`this needs level ${number}, but ${failureView(simulation, failure).message}`);
  const state = simulation.present(number);
  return {
    facts: facts.filter((fact) => state.has(fact)),
    values: numbers
      .map((fluent) => ({ fluent, value: state.value(fluent) }))
      .filter(({ value }) => Number.isFinite(value)),
  };
}

/** Deletes the facts about a traveller that can change. */
function erasing(simulation: SiteSimulation, name: string): Effect[] {
  return simulation
    .changeableAbout(name)
    .facts.filter((fact) => (ownerOf(simulation.project, fact) ?? name) === name)
    .map((atom) => ({ kind: 'delete', atom }));
}
