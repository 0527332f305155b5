export const BUILDINGS = ['market', 'bakery', 'inn', 'mill', 'gate'];
export const COTTAGES = ['elm-close', 'well-row', 'goose-green', 'weavers-yard'];
export const FIELDS = ['long-acre', 'mill-field', 'west-mead', 'brook-field'];
export const CORNERS = [
  'north-cross',
  'west-cross',
  'east-cross',
  'south-cross',
  'mill-bridge',
  'west-stile',
  'east-stile',
  'pond-lane',
  'brook-lane',
  'gate-street',
];

/** Each is a row of places that streets join. */
const WAYS = [
  'mill mill-bridge north-cross market south-cross gate-street gate',
  'elm-close west-cross market east-cross well-row',
  'west-cross bakery north-cross inn east-cross',
  'long-acre west-stile mill-bridge east-stile mill-field',
  'bakery west-stile',
  'inn east-stile',
  'west-mead pond-lane west-cross',
  'brook-field brook-lane east-cross',
  'pond-lane goose-green gate-street weavers-yard brook-lane',
];

/** In both directions. */
export const STREETS = WAYS.flatMap((way) => {
  const places = way.split(' ');
  return places.slice(1).flatMap((place, index): [string, string][] => [
    [places[index], place],
    [place, places[index]],
  ]);
});

/** By place, the next one on a shortest way to the building. */
export function signpostsTo(building: string): Map<string, string> {
  const next = new Map<string, string>();
  const reached = [building];
  for (const place of reached) {
    for (const [from, to] of STREETS) {
      if (to !== place || reached.includes(from)) continue;
      next.set(from, place);
      reached.push(from);
    }
  }
  return next;
}
