/** `npm run pictures` takes these from the running app. */
const PICTURES = import.meta.glob<string>('./pictures/*.jpg', { eager: true, query: '?url', import: 'default' });

/** The URL of the picture of an example, which is given as `examples/rovers`. */
export function pictureOf(id: string): string | undefined {
  return PICTURES[`./pictures/${id.split('/').at(-1)}.jpg`];
}
