import { anchorNamer } from './addresses';

const MOST_HITS = 30;
/** A word in a heading counts as much as this many in the text, where no more than as many are counted. */
const HEADING_WEIGHT = 8;

export interface Section {
  address: string;
  pageTitle: string;
  heading: string;
  /** In lower case. */
  text: string;
}

/** Cuts pages of Markdown, given by their paths, into a section for each heading. */
export function sectionsOf(pages: ReadonlyMap<string, string>): Section[] {
  const sections: Section[] = [];
  for (const [path, markdown] of pages) {
    const anchorOf = anchorNamer();
    let pageTitle: string | undefined;
    let isCode = false;
    for (const line of markdown.split(/\r?\n/)) {
      if (line.startsWith('```')) isCode = !isCode;
      const heading = isCode ? undefined : /^#+ (.+)/.exec(line)?.[1].replaceAll('`', '');
      if (heading) {
        pageTitle ??= heading;
        sections.push({ address: `${path}#${anchorOf(heading)}`, pageTitle, heading, text: '' });
      }
      if (pageTitle) sections[sections.length - 1].text += `${line.toLowerCase()}\n`;
    }
  }
  return sections;
}

/** Returns the sections that hold every word of the query, the best first. */
export function search(sections: readonly Section[], query: string): Section[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const scoreOf = ({ heading, text }: Section): number =>
    words.reduce((sum, word) => {
      const inText = Math.min(HEADING_WEIGHT, text.split(word).length - 1);
      return sum + inText + (heading.toLowerCase().includes(word) ? HEADING_WEIGHT : 0);
    }, 0);
  return sections
    .filter(({ text }) => words.every((word) => text.includes(word)))
    .map((section) => ({ section, score: scoreOf(section) }))
    .sort((one, other) => other.score - one.score)
    .slice(0, MOST_HITS)
    .map(({ section }) => section);
}
