/** A request that cannot be honoured. The message is fit to show. */
export class Refusal extends Error {
  override name = 'Refusal';
}
