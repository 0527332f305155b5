/** The manual's files, which the build puts into the app. */

const TO_ROOT = '../../../';

function byPath(files: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(files).map(([path, content]) => [path.slice(TO_ROOT.length), content]));
}

export const PAGES = byPath(
  import.meta.glob<string>(['../../../docs/**/*.md', '../../../{CHANGELOG,CONTRIBUTING}.md'], {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);

const LISTINGS = byPath(
  import.meta.glob<string>('../../../docs/examples/**/*.{json,pddl,mjs,script}', {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);

/** The URL of each picture. */
export const IMAGES = byPath(
  import.meta.glob<string>('../../../docs/images/*.{png,jpg,svg}', { eager: true, query: '?url', import: 'default' }),
);

/** Returns a page as Markdown. The page of an example's file or folder lists its files. */
export function pageAt(path: string): string | undefined {
  const listed = [...LISTINGS].filter(([file]) => file === path || file.startsWith(`${path}/`));
  const listings = listed.map(([file, text]) => `## ${file.split('/').at(-1)}\n\n~~~~\n${text}\n~~~~`);
  return PAGES.get(path) ?? (listed.length > 0 ? [`# ${path}`, ...listings].join('\n\n') : undefined);
}
