/** Letters stay readable when they are squeezed to this share of their width. */
const TIGHTEST = 0.78;

/**
 * Returns as much of a name as can be written in `room` pixels without cutting a word: all of it, or its first words
 * and an ellipsis, or nothing.
 */
export function fittedName(name: string, room: number, widthOf: (text: string) => number): string {
  if (widthOf(name) * TIGHTEST <= room) return name;
  const beginnings = [...name.matchAll(/(?<=.)[-_]/g)].map(({ index }) => `${name.slice(0, index)}…`);
  return beginnings.findLast((text) => widthOf(text) * TIGHTEST <= room) ?? '';
}
