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
  'south-cross smithy',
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
