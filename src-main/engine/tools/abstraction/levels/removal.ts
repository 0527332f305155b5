import type { Domain, Signature } from '../../../pddl/model';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { listText, namesOf } from '../../domains/names';
import { changingNames, readBy, throughRules, withoutUnused, writtenBy } from '../../domains/usage';
import type { Base, LevelDraft } from './draft';
import { IdleParameters } from './idle-parameters';
import { ActionRelaxer } from './relaxation';

/** Predicates and functions, or types, that leave together. */
export interface RemovalGroup {
  names: string[];
  types: string[];
}

/**
 * Drafts the level without a group of names, and without the parameters, actions and declarations that served only that
 * group. Returns `undefined` if that would remove something essential, or leave an effect without its condition.
 */
export function removalOf(base: Base, group: RemovalGroup): LevelDraft | undefined {
  const before = base.level.level.domain;
  const idle = new IdleParameters(base);
  const kept = new Set([...base.essential, ...base.project.settings.agents]);
  const wasRead = readBy(before, before.actions);
  for (let names = group.names; ; ) {
    const relaxed = relaxedDomain(base, { ...group, names }, idle);
    if (!relaxed || relaxed.actions.length === 0) return undefined;
    const isRead = throughRules(relaxed, [...readBy(relaxed, relaxed.actions), ...kept]);
    const orphans = [...changingNames(relaxed)].filter((name) => wasRead.has(name) && !isRead.has(name));
    if (orphans.length === 0) return draftOf(group, before, withoutUnused(relaxed, before, kept));
    names = [...names, ...orphans];
  }
}

function relaxedDomain({ level, essential }: Base, group: RemovalGroup, idle: IdleParameters): Domain | undefined {
  const { domain } = level.level;
  const hierarchy = new TypeHierarchy(domain);
  const types = new Set(namesOf(domain.types).filter((type) => hierarchy.fits([type], group.types)));
  const isOfGoneType = (each: { types: string[] }): boolean => each.types.every((type) => types.has(type));
  const signatures = [...domain.predicates, ...domain.functions];
  const names = new Set([
    ...group.names,
    ...namesOf(signatures.filter(({ parameters }) => parameters.some(isOfGoneType))),
  ]);
  const relaxation = new ActionRelaxer(names, types, namesOf(domain.constants.filter(isOfGoneType)));
  for (let size = 0; size < names.size; ) {
    size = names.size;
    for (const rule of domain.rules) if (relaxation.touches(rule.body)) names.add(rule.name);
  }
  if ([...names, ...types].some((name) => essential.has(name))) return undefined;
  const actions = domain.actions.flatMap((action) => {
    const relaxed = relaxation.action(action);
    const isLeftIdle = writtenBy(relaxed.effect).length === 0 && writtenBy(action.effect).length > 0;
    return isLeftIdle ? [] : [idle.droppedFrom(relaxed, action)];
  });
  const remaining = (declared: Signature[]): Signature[] =>
    declared
      .filter(({ name }) => !names.has(name))
      .map((each) => ({
        ...each,
        parameters: each.parameters.map(({ name, types: given }) => ({
          name,
          types: given.filter((type) => !types.has(type)),
        })),
      }));
  if (relaxation.isSpoilt) return undefined;
  return {
    ...domain,
    types: domain.types.filter(({ name }) => !types.has(name)),
    constants: domain.constants.filter((constant) => !isOfGoneType(constant)),
    predicates: remaining(domain.predicates),
    functions: remaining(domain.functions),
    rules: domain.rules.filter(({ name }) => !names.has(name)),
    actions,
  };
}

function draftOf(group: RemovalGroup, before: Domain, domain: Domain): LevelDraft {
  const lost = (kind: string, pick: (each: Domain) => { name: string }[]): string[] => {
    const names = namesOf(pick(before)).filter((name) => !namesOf(pick(domain)).includes(name));
    return names.length === 0 ? [] : [`the ${kind}${names.length > 1 ? 's' : ''} ${listText(names)}`];
  };
  const losses = [
    ...lost('type', ({ types }) => types),
    ...lost('predicate', ({ predicates }) => predicates),
    ...lost('function', ({ functions }) => functions),
    ...lost('action', ({ actions }) => actions),
  ];
  // A whole kind of thing that goes says more than one of its predicates.
  const lostTypes = namesOf(before.types).filter((name) => !namesOf(domain.types).includes(name));
  const subject = group.types.length > 0 ? group.types : lostTypes.length > 0 ? lostTypes : group.names;
  const shown = subject.length > 3 ? [...subject.slice(0, 2), `${subject.length - 2} more`] : subject;
  return {
    kind: 'removal',
    name: `without-${subject[0]}`,
    title: `Without ${listText(shown)}`,
    description: `Removes ${losses.join('; ')}.`,
    domain,
    turns: 1,
  };
}
