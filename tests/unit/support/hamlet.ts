import { readProjectSource } from '../../../src-main/files/project-folder';
import { withSettings } from './worlds';

/** Three farmers who reap and sell, and a hero, under an errand level of 15 finest turns. */
export const HAMLET = 'tests/fixtures/format-2';
/** The same world with its finest level alone, and runs of it in format 1. */
export const PLAIN_HAMLET = 'tests/fixtures/format-1/hamlet';

export function hamlet(settings: object = {}, folder = HAMLET) {
  return withSettings(readProjectSource(folder).source, settings);
}

/** Two hamlets, between which cal travels with his coins. */
export const TWO_HAMLETS = {
  sites: [
    { name: 'East', position: [0, 0] },
    { name: 'West', position: [900, 0] },
  ],
  travel: {
    travellers: [{ name: 'cal', home: 'East', route: ['East', 'West'], stay: 2000 }],
    carries: ['coins', 'sacks'],
    leaves: '(at ?self bridge)',
    arrives: '(at ?self bridge)',
  },
};
