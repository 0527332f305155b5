export type Trade = 'farmer' | 'miller' | 'baker' | 'innkeeper' | 'grocer' | 'smith' | 'weaver';

/** The people of one kind of town. */
export interface Population {
  name: string;
  description: string;
  trades: Record<Trade, number>;
  /** Twenty of them. */
  givenNames: string;
  /** One for each ten people. */
  familyNames: string;
}

/** The towns take these in turn, which makes 10,000 people in 50 towns. */
export const POPULATIONS: Population[] = [
  {
    name: 'large-market-town',
    description: 'A market town that lives by its cloth',
    trades: { farmer: 96, miller: 12, baker: 20, innkeeper: 10, grocer: 16, smith: 12, weaver: 84 },
    givenNames: 'ada bram cora dirk edda finn gwen hob ida joss kit lise milo nell osric pia rolf sib tam una',
    familyNames:
      'ash bell chapman draper dyer fuller glover hatter ives jewell kemble lister mercer napier orr parr quill ' +
      'roper sayer tailor usher vane webb yeo zouch',
  },
  {
    name: 'small-village',
    description: 'A farming village with corn to spare',
    trades: { farmer: 121, miller: 6, baker: 10, innkeeper: 4, grocer: 3, smith: 3, weaver: 3 },
    givenNames: 'alys bede cass dunn elva frey gil hawis ing jude kenna lob meg ned oda perkin rhys sal tib wat',
    familyNames: 'acre barley croft dale fenn furrow hale heath lea marsh oakes reed thorn wold yarrow',
  },
  {
    name: 'large-mill-town',
    description: 'A mill town that grinds for the king',
    trades: { farmer: 136, miller: 26, baker: 18, innkeeper: 7, grocer: 6, smith: 9, weaver: 8 },
    givenNames:
      'arno berta claus dora emeric frida gerd hilde ivo jutta karel lotte mats nessa otto petra rudi senta till ute',
    familyNames:
      'beck brook cogg dam eddy flume ford grist hopper leat meal pond quern race rill sluice spring stone wade weir wheel',
  },
  {
    name: 'large-village',
    description: 'A farming village in the hills',
    trades: { farmer: 133, miller: 7, baker: 12, innkeeper: 6, grocer: 4, smith: 4, weaver: 4 },
    givenNames:
      'aled bethan carys dai eira ffion gethin huw ianto jac keri lowri mair nia owain pryce rhian sian tegan wyn',
    familyNames: 'bevan bowen coed craig dee evans glyn gough howell lloyd maddox mostyn nant pugh rees teague vaughan',
  },
  {
    name: 'small-market-town',
    description: 'A market town of smiths and weavers',
    trades: { farmer: 104, miller: 11, baker: 18, innkeeper: 12, grocer: 14, smith: 23, weaver: 48 },
    givenNames:
      'amis blanche clem denise eudo fleur guy honor isaut jehan lucie marc noel odile piers remy sabine theo vere yves',
    familyNames:
      'archer blount corbet darcy everard farrer giffard hardy ingram joyce lacy lovell mallory neville odell ' +
      'percy quincy russell savage talbot umber vernon warren',
  },
  {
    name: 'small-mill-town',
    description: 'A mill town known for its bread',
    trades: { farmer: 122, miller: 20, baker: 24, innkeeper: 6, grocer: 6, smith: 6, weaver: 6 },
    givenNames:
      'asa bodil dag eyvind frode gro hakon inga jorun knut liv magne njal oddny ragna sten tove ulf vigdis yrsa',
    familyNames: 'aske birk bratt dahl eng fell foss garth holm howe kirk lund moss ness rigg scar tarn thorpe toft',
  },
];
