/** A calibration: the new text of alibi.json, and what to print as JSON or as text. */
export interface Fit {
  file: string;
  report: object;
  text(): string;
}
