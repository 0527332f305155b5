import { type Place, startOfFile } from '../../../pddl/diagnostic';
import type { Action, DerivedRule, Domain, Effect, Signature, TypedName } from '../../../pddl/model';
import { CanonicalText, typeKey } from '../../../pddl/printing/canonical';
import { printCondition, printEffect, printSignature, printTypedNames, typesText } from '../../../pddl/printing/print';
import { conjuncts, type GuardedEffect, simpleEffects } from '../../../pddl/walk';
import type { AnalysedDocument, ProjectAnalysis } from '../analysis/analysis';
import { type Clause, matchParameters } from './parameter-match';

/** A difference as seen from the coarser level, so `added` is what only the finer level has. */
export interface LevelDifference {
  change: 'added' | 'removed' | 'changed';
  kind: 'type' | 'constant' | 'predicate' | 'function' | 'rule' | 'action' | 'parameter' | 'condition' | 'effect';
  text: string;
  /** In the finer level, unless it is removed. */
  place: Place;
  /** The coarser level's form of what is changed. */
  before?: { text: string; place: Place };
  /** For a changed action, the differences within it. */
  parts?: LevelDifference[];
}

/** Entries with one `identity` are the same thing, which has changed if its `meaning` has. */
interface Entry {
  identity: string;
  meaning?: string;
  text: string;
  node: object;
}

interface ActionClause extends Clause {
  kind: 'condition' | 'effect';
  text: string;
  node: object;
}

const OWN_NAMES = new CanonicalText((name) => name);

/** How the level after `level` differs from it in meaning. Empty where either file is missing. */
export function diffLevels({ levels }: ProjectAnalysis, { level }: { level: number }): LevelDifference[] {
  const [coarser, finer] = [levels[level - 1], levels[level]];
  return coarser && finer ? new LevelComparison(coarser, finer).differences() : [];
}

function typedEntry(node: TypedName, identity = node.name): Entry {
  return { identity, meaning: typeKey(node.types), text: printTypedNames([node]), node };
}

function signatureEntry(node: Signature): Entry {
  const meaning = node.parameters.map(({ types }) => typeKey(types)).join();
  return { identity: node.name, meaning, text: printSignature(node), node };
}

function ruleEntry(node: DerivedRule): Entry {
  const byPosition = new CanonicalText((variable) => `?${node.parameters.findIndex(({ name }) => name === variable)}`);
  const identity = `${node.name} ${signatureEntry(node).meaning} ${byPosition.condition(node.body)}`;
  return { identity, text: `${printSignature(node)} if ${printCondition(node.body)}`, node };
}

function declarationsIn(domain: Domain): [LevelDifference['kind'], Entry[]][] {
  const types = domain.types.map((node) => ({ ...typedEntry({ name: node.name, types: node.parents }), node }));
  return [
    ['type', types],
    ['constant', domain.constants.map((constant) => typedEntry(constant))],
    ['predicate', domain.predicates.map(signatureEntry)],
    ['function', domain.functions.map(signatureEntry)],
    ['rule', domain.rules.map(ruleEntry)],
    ['action', domain.actions.map((node) => ({ identity: node.name, text: node.name, node }))],
  ];
}

function asEffect({ variables, conditions, effect }: GuardedEffect): Effect {
  const guarded = conditions.reduceRight<Effect>(
    (inner, condition) => ({ kind: 'when', condition, effect: inner }),
    effect,
  );
  return variables.length > 0 ? { kind: 'forall', variables, effect: guarded } : guarded;
}

function clausesOf({ precondition, effect }: Action): ActionClause[] {
  return [
    ...conjuncts(precondition).map((node): ActionClause => {
      return { kind: 'condition', node, text: printCondition(node), write: (text) => text.condition(node) };
    }),
    ...simpleEffects(effect).map((part): ActionClause => {
      return {
        kind: 'effect',
        node: part.effect,
        text: printEffect(asEffect(part)),
        write: (text) => text.effect(part),
      };
    }),
  ];
}

class LevelComparison {
  constructor(
    private readonly coarser: AnalysedDocument<Domain>,
    private readonly finer: AnalysedDocument<Domain>,
  ) {}

  differences(): LevelDifference[] {
    const [coarser, finer] = [this.coarser.read.model, this.finer.read.model];
    const before = declarationsIn(coarser);
    const declared = declarationsIn(finer).flatMap(([kind, entries], at) => this.compare(kind, before[at][1], entries));
    const changed = finer.actions.flatMap((action): LevelDifference[] => {
      const old = coarser.actions.find(({ name }) => name === action.name);
      const parts = old ? this.compareActions(old, action) : [];
      if (!old || parts.length === 0) return [];
      const [text, place] = [action.name, placeIn(this.finer, action)];
      return [
        { change: 'changed', kind: 'action', text, place, before: { text, place: placeIn(this.coarser, old) }, parts },
      ];
    });
    return [...declared, ...changed];
  }

  private compareActions(coarser: Action, finer: Action): LevelDifference[] {
    const [old, now] = [coarser, finer].map((action) => ({ ...action, clauses: clausesOf(action) }));
    const match = matchParameters(old, now);
    const partnerOf = (name: string): string => match.get(name) ?? `coarser ${name}`;
    const entries = (clauses: ActionClause[], kind: string, canonical: CanonicalText): Entry[] =>
      clauses
        .filter((it) => it.kind === kind)
        .map(({ text, node, write }) => ({ identity: write(canonical), text, node }));
    const parameterEntry = ({ agents }: Action, parameter: TypedName, identity: string): Entry => {
      const role = agents.includes(parameter.name) ? ', its agent' : '';
      const text = `${parameter.name} - ${typesText(parameter.types)}${role}`;
      return { identity, meaning: typeKey(parameter.types) + role, text, node: parameter };
    };
    return [
      ...this.compare(
        'parameter',
        coarser.parameters.map((parameter) => parameterEntry(coarser, parameter, partnerOf(parameter.name))),
        finer.parameters.map((parameter) => parameterEntry(finer, parameter, parameter.name)),
      ),
      ...(['condition', 'effect'] as const).flatMap((kind) =>
        this.compare(
          kind,
          entries(old.clauses, kind, new CanonicalText(partnerOf)),
          entries(now.clauses, kind, OWN_NAMES),
        ),
      ),
    ];
  }

  private compare(kind: LevelDifference['kind'], coarser: Entry[], finer: Entry[]): LevelDifference[] {
    const [old, now] = [coarser, finer].map((entries) => new Map(entries.map((entry) => [entry.identity, entry])));
    const shown = (document: AnalysedDocument, { text, node }: Entry): { text: string; place: Place } => {
      return { text, place: placeIn(document, node) };
    };
    return [
      ...[...old.values()]
        .filter(({ identity }) => !now.has(identity))
        .map((entry): LevelDifference => ({ change: 'removed', kind, ...shown(this.coarser, entry) })),
      ...[...now.values()].flatMap((entry): LevelDifference[] => {
        const earlier = old.get(entry.identity);
        if (!earlier) return [{ change: 'added', kind, ...shown(this.finer, entry) }];
        if (earlier.meaning === entry.meaning) return [];
        return [{ change: 'changed', kind, ...shown(this.finer, entry), before: shown(this.coarser, earlier) }];
      }),
    ];
  }
}

function placeIn({ read, file }: AnalysedDocument, node: object): Place {
  return read.locate(node) ?? startOfFile(file);
}
