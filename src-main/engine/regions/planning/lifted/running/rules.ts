import { LimitError } from '../../../../base/job';
import { roundedTime } from '../../../../project/clock';
import { MAX_RULE_REPEATS } from '../../../../project/project';
import { type Holds, holdsTemplate } from '../code/conditions';
import type { Machine } from '../machine/machine';
import { needsOf } from '../model/access';
import { type LiftedRule, NEVER } from '../model/model';

/** What firing a rule needs of its surroundings. */
export interface RuleHost {
  /** Called before a rule's condition is tested if it has a time, and in any case before its effect is worked out. */
  expose(rule: LiftedRule): void;
  /** Applies the machine's buffered writes. */
  commitWrites(): void;
  fired(rule: LiftedRule, times: number): void;
  /** This is called when a timed rule fell due and its condition held, but it changed nothing. */
  passed(rule: LiftedRule): void;
}

interface Watched {
  rule: LiftedRule;
  holds: Holds;
  /** The tables that its condition reads, and the sum of their versions when that was last false. */
  sources: number[];
  version: number;
}

/** Fires a project's rules at the end of turns. */
export class Rules {
  /** The next turn before which a timed rule fires. */
  nextTimed = 0;
  /** Whether a rule without a time must be looked at after the next turn, even if nobody acts in it. */
  isRestless: boolean;
  private readonly timed: Watched[];
  private readonly untimed: Watched[];

  constructor(
    private readonly machine: Machine,
    private readonly host: RuleHost,
  ) {
    const { model } = machine;
    const watched = model.rules.map((rule) => ({
      rule,
      holds: machine.compiled(`rule ${rule.index} holds`, () => holdsTemplate(model, rule.when)),
      sources: [...new Set(needsOf(rule.when).map(({ layout }) => layout.index))],
      version: -1,
    }));
    this.timed = watched.filter(({ rule }) => rule.rule.timing);
    this.untimed = watched.filter(({ rule }) => !rule.rule.timing);
    this.isRestless = this.untimed.length > 0;
  }

  /** Call this when the state has changed from outside. */
  stir(): void {
    for (const watched of this.untimed) watched.version = -1;
    this.isRestless = this.untimed.length > 0;
  }

  /**
   * Fires the rules due between turn `turn - 1` and turn `turn`: the timed ones in order of time, then the others as
   * written.
   */
  fireBefore(turn: number): void {
    if (turn >= this.nextTimed) this.fireTimed(turn);
    this.isRestless = false;
    for (const watched of this.untimed) {
      let version = 0;
      for (const source of watched.sources) version += this.machine.tables[source].version;
      if (version === watched.version) continue;
      if (!watched.holds(-1)) watched.version = version;
      else if (this.fire(watched, 1)) this.isRestless = true;
    }
  }

  /** Tells for each rule without a time whether it would change something now. */
  dueNow(): boolean[] {
    return this.untimed.map((watched) => this.isDue(watched));
  }

  /** Fires, as written, the rules without a time that are due now and were not when `dueNow` gave `wereDue`. */
  react(wereDue: readonly boolean[], fired: (rule: LiftedRule) => void): void {
    const { machine, host } = this;
    for (const [at, watched] of this.untimed.entries()) {
      if (wereDue[at] || !this.isDue(watched)) continue;
      machine.ruleEffects[watched.rule.index]();
      host.commitWrites();
      fired(watched.rule);
    }
  }

  private isDue({ rule, holds }: Watched): boolean {
    const { machine, host } = this;
    if (!holds(-1)) return false;
    host.expose(rule);
    machine.writes.writer = -1;
    machine.ruleEffects[rule.index]();
    const wouldChange = machine.wouldChange(0);
    machine.writes.count = 0;
    return wouldChange;
  }

  private fireTimed(turn: number): void {
    const { model } = this.machine;
    const [start, end] = [model.timeAt(turn - 1), model.timeAt(turn)];
    const due: { watched: Watched; times: number; last: number }[] = [];
    this.nextTimed = NEVER;
    for (const watched of this.timed) {
      const { first = 0, every = 1 } = watched.rule.rule.timing ?? {};
      const until = Math.floor(roundedTime((end - first) / every));
      const times = until - Math.floor(roundedTime((start - first) / every));
      if (times > 0) due.push({ watched, times, last: first + until * every });
      // The rounding above can bring a rule forward by a millionth of its period.
      const next = Math.max(turn + 1, model.turnAt(first + (until + 1 - 1e-6) * every));
      this.nextTimed = Math.min(this.nextTimed, next);
    }
    for (const { watched, times } of due.sort((first, second) => first.last - second.last)) {
      this.host.expose(watched.rule);
      if (watched.holds(-1) && !this.fire(watched, times)) this.host.passed(watched.rule);
    }
  }

  /**
   * Fires a rule whose condition holds, and again for each further period while it still does. Returns whether that
   * changed anything or restarted a lifetime.
   */
  private fire({ rule, holds }: Watched, times: number): boolean {
    const { machine, host } = this;
    if (times > MAX_RULE_REPEATS) {
      const most = MAX_RULE_REPEATS.toLocaleString('en-US');
      throw new LimitError('size', `the rule "${rule.rule.name}" falls due more than ${most} times in one turn`);
    }
    host.expose(rule);
    let done = 0;
    for (; done < times && (done === 0 || holds(-1)); done++) {
      machine.writes.writer = -1;
      machine.ruleEffects[rule.index]();
      if (!machine.wouldChange(0) && !(done === 0 && machine.wouldRenew())) break;
      host.commitWrites();
    }
    machine.writes.count = 0;
    if (done > 0) host.fired(rule, done);
    return done > 0;
  }
}
