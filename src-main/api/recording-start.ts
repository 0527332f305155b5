const NAMED_KIND = /^\s*\{[^{[]*"kind"\s*:\s*"recording"/;

/** Tells a recording from a saved run by its first keys. */
export function isRecording(text: string): boolean {
  return NAMED_KIND.test(text.slice(0, 512));
}
