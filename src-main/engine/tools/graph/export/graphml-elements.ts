/**
 * The elements of a GraphML file. yEd shows only its own keys, and Gephi and networkx read plain ones, so each
 * element has both. The plain keys come last, since networkx lets a later value replace an earlier one.
 */

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};

const CONTROL_PICTURES = 0x2400;

/** For content and attributes. XML has no way to write most control characters, so they become their pictures. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"'\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, (character) => {
    const code = character.charCodeAt(0);
    if (code >= 0xd800) return '\uFFFD';
    return ENTITIES[character] ?? (code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : `&#${code};`);
  });
}

/** `x` and `y` are its centre. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const KEYS = [
  ['graph', 'name', 'string'],
  ['graph', 'complete', 'boolean'],
  ...['label', 'kind', 'pattern', 'changes', 'facts'].map((name) => ['node', name, 'string']),
  ...['depth', 'r', 'g', 'b'].map((name) => ['node', name, 'int']),
  ...['x', 'y'].map((name) => ['node', name, 'float']),
  ['edge', 'label', 'string', 'edgelabel'],
  ['edge', 'action', 'string'],
];

export const FOOTER = '</graph>\n</graphml>\n';

export function headerXml(name: string, complete: boolean): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">',
    ...KEYS.map(([of, key, type, id = key]) => `<key id="${id}" for="${of}" attr.name="${key}" attr.type="${type}"/>`),
    '<key id="nodegraphics" for="node" yfiles.type="nodegraphics"/>',
    '<key id="edgegraphics" for="edge" yfiles.type="edgegraphics"/>',
    '<graph id="states" edgedefault="directed">',
    `${dataXml('name', name)}${dataXml('complete', String(complete))}\n`,
  ].join('\n');
}

export function dataXml(key: string, value: string | number): string {
  return `<data key="${key}">${typeof value === 'number' ? value : escapeXml(value)}</data>`;
}

/** `colour` is `#RRGGBB`; `data` is more of the node's XML. */
export function nodeXml(id: string, label: string, box: Box, colour: string, data: string): string {
  const look = `<y:Fill color="${colour}"/><y:NodeLabel fontSize="11">${escapeXml(label)}</y:NodeLabel>`;
  const shape = `<y:ShapeNode>${geometryXml(box)}${look}<y:Shape type="roundrectangle"/></y:ShapeNode>`;
  const channels = ['r', 'g', 'b'].map((key, at) =>
    dataXml(key, Number.parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16)),
  );
  const plain = placedLabelXml(label, box) + channels.join('') + data;
  return `<node id="${id}"><data key="nodegraphics">${shape}</data>${plain}</node>\n`;
}

export function groupXml(id: string, label: string, box: Box, nodes: string[]): string {
  const title = `<y:NodeLabel modelName="internal" modelPosition="t">${escapeXml(label)}</y:NodeLabel>`;
  const look = `<y:Fill color="#C79BF244"/><y:BorderStyle color="#8A38C4" type="dashed"/>${title}`;
  const group = `<y:GroupNode>${geometryXml(box)}${look}<y:State closed="false"/></y:GroupNode>`;
  const proxy = `<y:ProxyAutoBoundsNode><y:Realizers active="0">${group}</y:Realizers></y:ProxyAutoBoundsNode>`;
  const data = `<data key="nodegraphics">${proxy}</data>${placedLabelXml(label, box)}${dataXml('kind', 'group')}`;
  const inner = `<graph id="${id}:" edgedefault="directed">\n${nodes.join('')}</graph>`;
  return `<node id="${id}" yfiles.foldertype="group">${data}${inner}</node>\n`;
}

export function edgeXml(id: string, source: string, target: string, label: string, action: string): string {
  const look = `<y:Arrows source="none" target="standard"/><y:EdgeLabel>${escapeXml(label)}</y:EdgeLabel>`;
  const line = `<data key="edgegraphics"><y:PolyLineEdge>${look}</y:PolyLineEdge></data>`;
  const plain = dataXml('edgelabel', label) + dataXml('action', action);
  return `<edge id="${id}" source="${source}" target="${target}">${line}${plain}</edge>\n`;
}

function placedLabelXml(label: string, { x, y }: Box): string {
  return dataXml('label', label) + dataXml('x', x) + dataXml('y', y);
}

function geometryXml({ x, y, width, height }: Box): string {
  return `<y:Geometry x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}"/>`;
}
