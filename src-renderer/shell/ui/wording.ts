export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function asSentence(text: string): string {
  return `${capitalised(text)}${/[.?…]$/.test(text) ? '' : '.'}`;
}

/** Writes a number with three significant digits, or as a whole number from 100 on. */
export function figureText(value: number): string {
  return value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export function percent(share: number | null): string {
  if (share === null) return '–';
  return `${Number((share * 100).toFixed(Math.abs(share) < 0.2 ? 1 : 0))}%`.replace('-', '−');
}
