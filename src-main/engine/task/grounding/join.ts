import type { GroundingContext } from './context';
import { type SlotFormula, type SlotPattern, type SlotVariable, slotsOf } from './formula';

/** Asks for the bindings of `variables` under which every atom is published and every filter passes. */
export interface Query {
  variables: readonly SlotVariable[];
  atoms: readonly SlotPattern[];
  filters: readonly SlotFormula[];
  /** The variables whose values matter; for the others one witness will do. */
  wanted: readonly SlotVariable[];
}

/** A point of the search, at which some variables are bound. */
interface Stage {
  /** The atoms and filters whose last variable has just been bound. */
  checks: SlotPattern[];
  filters: SlotFormula[];
  /** The ways to go on; none once all is bound. */
  moves: Move[];
  rest: Query;
  needsOnlyWitness: boolean;
}

/** Binds variables from the rows of an atom, or one variable from its type. */
interface Move {
  atom: SlotPattern | undefined;
  /** The atom's positions that are bound before it. */
  known: number[];
  /** The variables that it binds, with the position that gives each. */
  binds: SlotVariable[];
  sources: number[];
  /** The positions to compare once those are bound. */
  compared: number[];
  next: Stage | undefined;
}

/** Answers a query by backtracking, always going on with the atom that has the fewest matching rows. */
export class Join {
  private root: Stage | undefined;
  private readonly seeded = new Map<SlotPattern, { from: Stage; move: Move }>();
  private visits = 0;
  private visit: () => boolean = () => false;

  constructor(
    private readonly universe: GroundingContext,
    private readonly query: Query,
    private readonly passes: (filter: SlotFormula) => boolean,
  ) {}

  /** Calls `visit` with each binding in the context's values, until it returns false. Returns whether it never did. */
  every(visit: () => boolean): boolean {
    this.visit = visit;
    this.root ??= stageOf(this.query);
    return this.enter(this.root);
  }

  /** Works like `every`, but only for the bindings that match `atom`, which is one of the query's, to `row`. */
  everyWith(atom: SlotPattern, row: number, visit: () => boolean): void {
    this.visit = visit;
    let seed = this.seeded.get(atom);
    if (!seed) {
      const from = { checks: [], filters: [], moves: [], rest: this.query, needsOnlyWitness: false };
      seed = { from, move: moveBy(atom, this.query) };
      this.seeded.set(atom, seed);
    }
    this.tryRow(seed.from, seed.move, atom, row);
  }

  private enter(stage: Stage): boolean {
    const { values } = this.universe;
    const { checks, filters } = stage;
    this.universe.tick();
    for (let i = 0; i < checks.length; i++) {
      const row = checks[i].relation.find(values, checks[i].slots);
      if (row < 0 || row >= checks[i].relation.published) return true;
    }
    for (let i = 0; i < filters.length; i++) if (!this.passes(filters[i])) return true;
    if (stage.moves.length > 0) return this.branch(stage);
    this.visits++;
    return this.visit();
  }

  private branch(stage: Stage): boolean {
    const { values } = this.universe;
    let best = stage.moves[0];
    let bestRows: readonly number[] | undefined;
    let fewest = 0x3fffffff;
    for (let m = 0; m < stage.moves.length && fewest > 0; m++) {
      const move = stage.moves[m];
      const { atom, known } = move;
      let rows = atom ? undefined : move.binds[0].objects;
      for (let i = 0; atom && i < known.length; i++) {
        const matching = atom.relation.rowsWith(known[i], values[atom.slots[known[i]]]);
        if (rows === undefined || matching.length < rows.length) rows = matching;
      }
      const count = rows ? rows.length : (atom as SlotPattern).relation.published;
      if (count >= fewest) continue;
      fewest = count;
      best = move;
      bestRows = rows;
    }
    const { visits } = this;
    for (let i = 0; i < fewest && !(stage.needsOnlyWitness && this.visits > visits); i++) {
      const choice = bestRows ? bestRows[i] : i;
      if (!best.atom) values[best.binds[0].slot] = choice;
      if (!(best.atom ? this.tryRow(stage, best, best.atom, choice) : this.follow(stage, best))) return false;
    }
    return true;
  }

  private tryRow(stage: Stage, move: Move, atom: SlotPattern, row: number): boolean {
    const { values } = this.universe;
    const { cells, arity } = atom.relation;
    const { binds, sources, compared } = move;
    for (let i = 0; i < binds.length; i++) {
      const object = cells[row * arity + sources[i]];
      if (binds[i].admits[object] !== 1) return true;
      values[binds[i].slot] = object;
    }
    for (let i = 0; i < compared.length; i++) {
      if (cells[row * arity + compared[i]] !== values[atom.slots[compared[i]]]) return true;
    }
    return this.follow(stage, move);
  }

  private follow({ rest }: Stage, move: Move): boolean {
    move.next ??= stageOf({
      variables: rest.variables.filter((variable) => !move.binds.includes(variable)),
      atoms: rest.atoms.filter((atom) => atom !== move.atom),
      filters: rest.filters,
      wanted: rest.wanted,
    });
    return this.enter(move.next);
  }
}

function stageOf(query: Query): Stage {
  const free = new Set(query.variables.map((variable) => variable.slot));
  const isOpen = (slots: readonly number[]): boolean => slots.some((slot) => free.has(slot));
  const rest: Query = {
    variables: query.variables,
    atoms: query.atoms.filter((atom) => isOpen(atom.slots)),
    filters: query.filters.filter((filter) => isOpen(slotsOf(filter))),
    wanted: query.wanted,
  };
  const moves = rest.atoms.map((atom) => moveBy(atom, query));
  for (const variable of query.variables) {
    const isInAtom = rest.atoms.some((atom) => atom.slots.includes(variable.slot));
    // A variable that no atom restricts multiplies the work, so it waits until the atoms are done.
    if (isInAtom ? variable.objects.length > 1 : rest.atoms.length > 0 && variable.objects.length > 0) continue;
    moves.push({ atom: undefined, known: [], binds: [variable], sources: [], compared: [], next: undefined });
  }
  return {
    checks: query.atoms.filter((atom) => !isOpen(atom.slots)),
    filters: query.filters.filter((filter) => !rest.filters.includes(filter)),
    moves,
    rest,
    needsOnlyWitness: !query.wanted.some((variable) => free.has(variable.slot)),
  };
}

function moveBy(atom: SlotPattern, query: Query): Move {
  const move: Move = { atom, known: [], binds: [], sources: [], compared: [], next: undefined };
  atom.slots.forEach((slot, position) => {
    const variable = query.variables.find((candidate) => candidate.slot === slot);
    if (!variable) move.known.push(position);
    if (!variable || move.binds.includes(variable)) move.compared.push(position);
    else {
      move.binds.push(variable);
      move.sources.push(position);
    }
  });
  return move;
}
