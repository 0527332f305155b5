import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Markdown } from '../../../src-renderer/panels/manual/markdown';
import { IMAGES, PAGES, pageAt } from '../../../src-renderer/panels/manual/pages';
import { search, sectionsOf } from '../../../src-renderer/panels/manual/search';
import { CONTENTS, PLANNING_HELP, SPATIAL_HELP, TUTORIAL } from '../../../src-renderer/shell/frame/help';

const library = { hasPage: (path) => pageAt(path) !== undefined, imageAt: (path) => IMAGES.get(path), open() {} };
const html = (text: string, path = 'docs/guides/page.md') =>
  renderToStaticMarkup(createElement(Markdown, { text, path, library }));
const shown = new Map([...PAGES].map(([path, text]) => [path, html(text, path)]));

function leadsSomewhere(address: string): boolean {
  const [path, anchor] = address.split('#');
  return anchor ? Boolean(shown.get(path)?.includes(`data-anchor="${anchor}"`)) : library.hasPage(path);
}

test("every link, every panel's help and every section that a search can find leads somewhere", () => {
  const links = [...shown.values()].flatMap((page) => [...page.matchAll(/href="#([^"]+)"/g)].map(([, link]) => link));
  const guides = [PLANNING_HELP, SPATIAL_HELP].flatMap(Object.values).map((guide) => `docs/guides/${guide}`);
  const sections = sectionsOf(PAGES).map(({ address }) => address);
  expect(links.length).toBeGreaterThan(200);
  expect([CONTENTS, TUTORIAL, ...links, ...guides, ...sections].filter((each) => !leadsSomewhere(each))).toEqual([]);
});

test('every picture is shown, and no text is escaped twice', () => {
  for (const [path, page] of shown) {
    expect(page.match(/<img /g)?.length, path).toBe(PAGES.get(path)?.match(/!\[[^\]]*\]\(/g)?.length);
    expect(page, path).not.toMatch(/&amp;(lt|gt|quot|#39);/);
  }
});

test('HTML stays text, and nothing leads out of the app', () => {
  const page = html(
    '<script>x()</script>\n\na <b>b</b> [c](javascript:x) [d](https://example.org) ![e](//example.org/e.png)',
  );
  expect(page).not.toMatch(/<(script|b|a|img)\b/);
  expect(page).toContain('&lt;b&gt;b&lt;/b&gt;');
  expect(page).toContain('(https://example.org)');
  expect(html('`(< a "b")` & c')).toBe('<p><code>(&lt; a &quot;b&quot;)</code> &amp; c</p>');
});

test('a search wants every word, and puts headings first', () => {
  const pages = new Map([
    ['a.md', '# A\nThe budget of a site.\n```\n# budget site\n```\n## The budget\nOf a site.\n## Budget'],
  ]);
  expect(search(sectionsOf(pages), 'Site budget').map(({ address }) => address)).toEqual(['a.md#the-budget', 'a.md#a']);
});
