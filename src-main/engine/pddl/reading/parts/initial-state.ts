import { CallSet } from '../../call-set';
import { COMPARATORS, CONNECTIVES, isOneOf } from '../../keywords';
import { type Call, callText, type FluentValue, type Intention, TOTAL_COST } from '../../model';
import { headOf, type List, numberOf, openingOf, type SyntaxNode, wordText } from '../../syntax/syntax';
import { isAttitude, passOverAttitude, readIntention } from './attitudes';
import { passOverNumber, readCall } from './calls';
import { readFluent } from './expressions';
import type { ReadContext } from './read-context';

/** Reads the contents of `:init` sections: each fact and value once, and the intentions. */
export class InitialState {
  readonly intentions: Intention[] = [];
  private readonly given: CallSet;
  private readonly valuesByText = new Map<string, FluentValue>();
  private readonly denied: { fact: Call; node: List }[] = [];

  constructor(
    private readonly reading: ReadContext,
    sections: SyntaxNode[][],
  ) {
    this.given = new CallSet(sections[0]?.length ?? 0);
    for (const nodes of sections) for (const node of nodes) this.read(node);
    for (const { fact, node } of this.denied) {
      if (this.given.has(fact))
        reading.error(node, 'contradictory-fact', `${callText(fact)} is given as both true and false`);
    }
  }

  get facts(): Call[] {
    return this.given.calls;
  }

  get values(): FluentValue[] {
    return [...this.valuesByText.values()];
  }

  private read(node: SyntaxNode): undefined {
    if (node.kind === 'word') return this.reading.expected(node, 'a fact in parentheses');
    if (node.items.length === 0) return;
    const head = headOf(node);
    if (head === '=') this.readValue(node);
    else if (head === 'and') for (const part of node.items.slice(1)) this.read(part);
    else if (isAttitude(this.reading, node)) {
      const intention = readIntention(this.reading, node);
      if (intention) this.intentions.push(intention);
    } else if (head === 'not' && node.items.length === 2) {
      if (isAttitude(this.reading, node.items[1])) return passOverAttitude(this.reading, node.items[1]);
      const fact = readCall(this.reading, node.items[1], 'predicate');
      if (fact) this.denied.push({ fact, node });
    } else if (isOneOf(CONNECTIVES, head) || isOneOf(COMPARATORS, head)) {
      this.reading.error(
        openingOf(node),
        'syntax',
        `:init lists plain facts and values, so "${head}" cannot stand in it`,
      );
    } else this.readFact(node);
  }

  private readFact(node: List): undefined {
    const { reading } = this;
    const fact = readCall(reading, node, 'predicate');
    if (!fact) return;
    if (reading.derived.has(fact.name)) {
      const message = `"${fact.name}" is a derived predicate, so :init cannot set it`;
      return reading.error(node, 'derived-written', message, { name: fact.name });
    }
    if (!this.given.add(fact)) reading.warn(node, 'duplicate-fact', `${callText(fact)} is given twice`);
  }

  private readValue(node: List): undefined {
    const { reading } = this;
    if (node.items.length !== 3) return reading.expected(node, '(= (FUNCTION ...) NUMBER)');
    const [, target, given] = node.items;
    const value = numberOf(given);
    if (value === undefined && given.kind === 'word' && reading.objects.has(given.text)) {
      return reading.unsupported(given, 'functions whose value is an object (object fluents)');
    }
    // No action can use a number that the domain does not declare, so its value makes no difference.
    const name = headOf(target) ?? wordText(target);
    const isSpare = name !== TOTAL_COST && !reading.functions.has(name ?? '');
    const fluent = isSpare ? passOverNumber(reading, target) : readFluent(reading, target);
    if (value === undefined) return reading.expected(given, 'a number such as 2.5');
    if (!fluent) return;
    const text = callText(fluent);
    const earlier = this.valuesByText.get(text);
    if (!earlier) this.valuesByText.set(text, reading.at(node, { fluent, value }));
    else if (earlier.value === value) reading.warn(node, 'duplicate-fact', `the value of ${text} is given twice`);
    else reading.error(node, 'contradictory-fact', `${text} already has the value ${earlier.value}`);
  }
}
