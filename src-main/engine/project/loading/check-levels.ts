import type { Diagnostic, Place, Severity } from '../../pddl/diagnostic';
import { type Domain, ROOT_TYPE, type Signature, TOTAL_COST } from '../../pddl/model';
import { objectIndex } from '../../pddl/object-index';
import { printSignature } from '../../pddl/printing/print';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import { effectReadsOf, readsOf, writesOf } from '../../pddl/walk';
import type { Level } from '../project';

/** Finds what a level declares that the next finer one lacks or declares differently. */
export function checkNeighbours(coarse: Level, fine: Level, placeOf: (node: object) => Place): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const report = (node: object, severity: Severity, code: string, message: string): void => {
    diagnostics.push({ ...placeOf(node), severity, code, message });
  };
  const finer = `level ${fine.number} (${fine.domainFile})`;
  const { projection } = coarse;
  const projected = projection
    ? [...projection.rules, ...projection.sums, ...projection.facts, ...projection.values.map(({ fluent }) => fluent)]
    : [];
  const given = new Set([TOTAL_COST, ...[...coarse.domain.rules, ...projected].map(({ name }) => name)]);
  const used = namesUsedBy(coarse.domain);
  const typings = typingsOf(coarse, fine);
  for (const [kind, list] of [
    ['predicate', 'predicates'],
    ['function', 'functions'],
  ] as const) {
    for (const declared of coarse.domain[list]) {
      const namesake = fine.domain[list].find(({ name }) => name === declared.name);
      if (!namesake) {
        if (given.has(declared.name)) continue;
        const message = `${finer} lacks the ${kind} "${declared.name}", so no finer state can explain it`;
        report(declared, used.has(declared.name) ? 'error' : 'warning', 'missing-at-finer-level', message);
      } else if (namesake.parameters.length !== declared.parameters.length) {
        const message = `${finer} declares "${declared.name}" with other parameters: ${printSignature(namesake)}`;
        report(declared, 'error', 'differs-at-finer-level', message);
      } else if (!takeSameObjects(coarse, declared, fine, namesake, typings)) {
        const message = `${finer} types "${declared.name}" differently: ${printSignature(namesake)}`;
        report(declared, 'warning', 'differs-at-finer-level', message);
      }
    }
  }
  const isFineObject = (name: string): boolean =>
    [fine.domain.constants, fine.problem.objects].some((objects) => objectIndex(objects).has(name));
  for (const constant of projection ? [] : coarse.domain.constants.filter(({ name }) => !isFineObject(name))) {
    report(constant, 'warning', 'missing-at-finer-level', `${finer} has no object "${constant.name}"`);
  }
  const fineTypes = new TypeHierarchy(fine.domain);
  const coarseTypes = new TypeHierarchy(coarse.domain);
  for (const type of coarse.domain.types.filter(({ name }) => !fineTypes.declares(name))) {
    if (coarseTypes.namesOfType([...coarse.domain.constants, ...coarse.problem.objects], [type.name]).length > 0)
      continue;
    report(type, 'warning', 'missing-at-finer-level', `${finer} lacks the type "${type.name}", so it has no objects`);
  }
  return diagnostics;
}

function namesUsedBy({ actions, rules }: Domain): Set<string> {
  const lists = [
    ...actions.flatMap(({ precondition, effect }) => [readsOf(precondition), effectReadsOf(effect), writesOf(effect)]),
    ...rules.map(({ body }) => readsOf(body)),
  ];
  return new Set(
    lists.flatMap((calls) => Object.values<{ name: string }[]>({ ...calls }).flat()).map(({ name }) => name),
  );
}

/** The types of an object at a level, and at the finer one if that has it too. */
type Typing = [types: string[], finerTypes: string[] | undefined];

/** Lists the typings of a level's objects, each once. */
function typingsOf(coarse: Level, fine: Level): Typing[] {
  const [constants, objects] = [fine.domain.constants, fine.problem.objects].map(objectIndex);
  const typings = new Map<string, Typing>();
  for (const { name, types } of [...coarse.domain.constants, ...coarse.problem.objects]) {
    const finerTypes = (objects.get(name) ?? constants.get(name))?.types;
    typings.set(`${types} ${finerTypes ?? ''}`, [types, finerTypes]);
  }
  return [...typings.values()];
}

/** Types may differ in name, so long as they admit the same of the objects that both levels have. */
function takeSameObjects(
  coarse: Level,
  coarseSignature: Signature,
  fine: Level,
  fineSignature: Signature,
  typings: Typing[],
): boolean {
  const [coarseTypes, fineTypes] = [coarse, fine].map(({ domain }) => new TypeHierarchy(domain));
  return coarseSignature.parameters.every((parameter, index) =>
    typings.every(([types, finerTypes]) => {
      const fitsCoarse = coarseTypes.fits(types, parameter.types);
      if (!finerTypes) return !fitsCoarse || parameter.types.includes(ROOT_TYPE);
      return fitsCoarse === fineTypes.fits(finerTypes, fineSignature.parameters[index].types);
    }),
  );
}
