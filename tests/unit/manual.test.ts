/** The manual must stay true: its links lead somewhere, and its worked example shows what the product prints. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

const PAGES = [
  ...readdirSync('.'),
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((path) => join('docs', path)),
].filter((path) => path.endsWith('.md'));

const proseOf = (page: string): string => readFileSync(page, 'utf8').replace(/^```[\s\S]*?^```/gm, '');

/** The anchors that GitHub gives to a page's headings. A repeated heading gets a number. */
function anchorsOf(page: string): Set<string> {
  const anchors = new Set<string>();
  for (const [, heading = ''] of proseOf(page).matchAll(/^#+ (.+)$/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

/** The links of a page that stay within the repository. */
function linksOf(page: string): { text: string; file: string; anchor: string | undefined }[] {
  return [...proseOf(page).matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)].map(([, text = '']) => {
    const [path, anchor] = text.split('#');
    return { text, file: path ? join(dirname(page), path) : page, anchor };
  });
}

test.each(PAGES)('the links of %s resolve', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).has(anchor)),
  );
  expect(broken.map(({ text }) => text)).toEqual([]);
});

test('the index lists every page of the manual', () => {
  const index = join('docs', 'README.md');
  const listed = new Set([index, ...linksOf(index).map(({ file }) => file)]);
  expect(PAGES.filter((page) => page.startsWith('docs') && !listed.has(page))).toEqual([]);
});

test('the commands of the worked alibi print what the page shows', () => {
  const page = readFileSync('docs/getting-started/concepts.md', 'utf8');
  const examples = [...page.matchAll(/^```console\n\$ (alibi|node) (.+)\n([^`]+)```/gm)];
  expect(examples).toHaveLength(4);
  for (const [, program, words, shown] of examples) {
    const script = program === 'alibi' ? ['out/cli/alibi.cjs'] : [];
    expect(execFileSync(process.execPath, [...script, ...words.split(' ')], { encoding: 'utf8' })).toBe(shown);
  }
});

test.each(['docs/reference/architecture.md', 'docs/guides/extending.md'])('the source files in %s exist', (page) => {
  const files = ['src-main', 'src-renderer', 'scripts', 'tests'].flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => `/${root}/${path.replaceAll(sep, '/')}`),
  );
  // These pages give a path from the nearest folder that the text has named.
  const named = [...proseOf(page).matchAll(/`([\w./-]+\.tsx?)`/g)].map(([, path]) => `/${path}`);
  expect(named).not.toEqual([]);
  expect(named.filter((path) => !files.some((file) => file.endsWith(path)))).toEqual([]);
});
