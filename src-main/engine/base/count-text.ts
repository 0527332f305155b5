/** Writes a count with its noun, such as `1 state` or `1,200 states`. */
export function countText(count: number, noun: string): string {
  return `${Number.isInteger(count) ? withCommas(count) : count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Writes a count with commas. `toLocaleString` does not do so on every engine, and its first call is slow. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
