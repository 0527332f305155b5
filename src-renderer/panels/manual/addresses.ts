/** Addresses within the manual. An address is a path from the repository's root, with an optional `#anchor`. */

/** Returns the address that a link on a page leads to. A link with a scheme, such as `https:`, has none. */
export function addressOf(link: string, page: string): string | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(link)) return undefined;
  const [path, anchor] = link.split('#');
  const parts = page.split('/');
  if (path) parts.pop();
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return parts.join('/') + (anchor ? `#${anchor}` : '');
}

/** Returns a function that gives the headings of one page, in order, the anchors that GitHub gives them. */
export function anchorNamer(): (heading: string) => string {
  const taken = new Set<string>();
  return (heading) => {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; taken.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    taken.add(anchor);
    return anchor;
  };
}
