/** The error for a request that cannot be carried out. Its message can be shown to the user as it is. */
export class Refusal extends Error {
  override name = 'Refusal';
}
