import { countText } from '../../../base/count-text';
import { type ClockSettings, timeText } from '../../../project/clock';
import type { Finding, Measurements } from './believability';
import { BELIEVABLE_SHARE, type Likeness } from './classifier';
import { PAYING_SAVING, type VisitedCost } from './figures';

const MOST_NAMED_COUNTERS = 5;

export function findingsOf(measurements: Measurements, clock: ClockSettings): Finding[] {
  const { cost, state, story } = measurements;
  return [
    costFinding(cost),
    fairnessFinding(measurements),
    likenessFinding('state', state, clock),
    likenessFinding('story', story, clock),
  ];
}

export function methodText({ seeds, seconds, visits, sites }: Measurements, clock: ClockSettings): string {
  const days = clock && seconds / clock.daySeconds;
  const hours = days && `${figure(24 * days)} h`;
  const length = days && days >= 2 ? `${figure(days)} days` : (hours ?? `${figure(seconds)} s`);
  const where = sites.measured < sites.all ? `, at ${sites.measured} of the ${sites.all} sites` : '';
  return `Measured against the finest level over ${countText(seeds, 'seed')} of ${length}, each with ${countText(visits, 'visit')}${where}.`;
}

function figure(value: number, digits = 3): string {
  return value.toLocaleString(
    'en-US',
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits },
  );
}

function times(factor: number): string {
  return factor.toFixed(factor < 10 ? 1 : 0);
}

function costFinding({ finest, adaptive, saving, pays, arrival, stories }: VisitedCost): Finding {
  const detail =
    `With its alibis, a visited run takes ${figure(adaptive)} ms, and the finest level alone ${figure(finest)} ms. ` +
    `The dearest arrival takes ${figure(arrival, 2)} ms, and reading everybody's latest story ${figure(stories, 2)} ms more.`;
  if (pays) return { topic: 'cost', tone: 'good', headline: `${times(saving)} times cheaper`, detail };
  if (1 / saving < PAYING_SAVING) return { topic: 'cost', tone: 'neutral', headline: 'No clear saving', detail };
  return { topic: 'cost', tone: 'bad', headline: `${times(1 / saving)} times dearer`, detail };
}

function fairnessFinding({ counters, countsDeeds }: Measurements): Finding {
  const noun = countsDeeds ? 'deed' : 'counter';
  const note = countsDeeds ? ' The project has no "counters", so its actions other than moves were counted.' : '';
  const unfair = counters.filter(({ isFair }) => !isFair);
  if (unfair.length === 0) {
    const detail = `No ${noun} is off by more than a tenth and chance.${note}`;
    return { topic: 'fairness', tone: 'good', headline: 'Fair', detail };
  }
  const named = unfair
    .slice(0, MOST_NAMED_COUNTERS)
    .map(({ name, adaptive, finest }) => `${name} ${figure(adaptive)} in place of ${figure(finest)}`);
  const more = unfair.length > named.length ? `; and ${unfair.length - named.length} more` : '';
  const headline = `Unfair in ${unfair.length} of ${countText(counters.length, noun)}`;
  return { topic: 'fairness', tone: 'bad', headline, detail: `In a run: ${named.join('; ')}${more}.${note}` };
}

function likenessFinding(
  topic: 'state' | 'story',
  { share, isTold, telltales }: Likeness,
  clock: ClockSettings,
): Finding {
  const evidence = topic === 'state' ? 'the facts on arrival' : 'the latest stories';
  if (share === null) {
    const detail =
      topic === 'state' ? 'No fact that can change held on any arrival.' : 'Nothing was done just before any arrival.';
    return { topic, tone: 'neutral', headline: 'Nothing to go by', detail };
  }
  const named = telltales.map(({ name, time, site, adaptive, finest }) => {
    const occasion = `${site === undefined ? '' : `${site}, `}${timeText(clock ? 60 * Math.round(time / 60) : Math.round(time), clock)}`;
    return `${name} is ${figure(adaptive)} in place of ${figure(finest)} (${occasion})`;
  });
  const guesses = `From ${evidence}, a classifier tells the runs apart ${Math.round(100 * share)}% of the time; guessing gives 50%.`;
  const detail = named.length > 0 ? `${guesses} Tell-tale: ${named.join('; ')}.` : guesses;
  if (isTold) return { topic, tone: 'bad', headline: 'Gives itself away', detail };
  if (share > BELIEVABLE_SHARE) return { topic, tone: 'neutral', headline: 'Too few runs to say', detail };
  return { topic, tone: 'good', headline: 'Believable', detail };
}
