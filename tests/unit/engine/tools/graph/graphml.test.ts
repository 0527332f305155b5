import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { GroundLevel } from '../../../../../src-main/engine/regions/planning/grounded/level/ground-level';
import { graphml } from '../../../../../src-main/engine/tools/graph/export/graphml';
import { escapeXml } from '../../../../../src-main/engine/tools/graph/export/graphml-elements';
import { generateGraph } from '../../../../../src-main/engine/tools/graph/generate';
import { findPatterns } from '../../../../../src-main/engine/tools/graph/patterns/patterns';
import { edgesOf, rovers } from './graphs';

const PYTHON = '/usr/bin/python3';
const READ_BACK = `
import json, sys, networkx
graph = networkx.read_graphml(sys.stdin.buffer, force_multigraph=True)
json.dump({'graph': graph.graph, 'nodes': dict(graph.nodes(data=True)), 'edges': list(graph.edges(data=True))}, sys.stdout)`;

const hasNetworkx = spawnSync(PYTHON, ['-c', 'import networkx']).status === 0;
const [level] = rovers().levels;
const graph = generateGraph(level.task, { depth: 4 });

function readBack(skip, chunks: Iterable<string>) {
  skip(!hasNetworkx, 'python3-networkx is not installed');
  const { stdout, stderr } = spawnSync(PYTHON, ['-c', READ_BACK], {
    input: [...chunks].join(''),
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

describe('networkx reads back', { timeout: 60_000 }, () => {
  it.for([false, true])('every state and edge, parallel ones and self-loops too (light: %s)', (light, { skip }) => {
    const { nodes, edges } = readBack(skip, graphml(graph, level, { light }));
    const ends = edgesOf(graph).map(({ from, to }) => `n${from} n${to}`);
    expect(new Set(ends).size).toBeLessThan(ends.length);
    expect(edgesOf(graph).some(({ from, to }) => from === to)).toBe(true);
    expect([Object.keys(nodes).length, edges.length]).toEqual([668, 1220]);
    expect(edges.map(([from, to]) => `${from} ${to}`).sort()).toEqual(ends.sort());
    expect(new Set(Object.values(nodes).map(({ x, y }) => `${x} ${y}`)).size).toBe(668);
    expect(nodes.n0).toMatchObject({ kind: 'start', depth: 0, x: 0, r: 127, g: 178, b: 255 });
    expect(nodes.n0.facts?.includes('(at rover1 waypoint6)')).toBe(light ? undefined : true);
  });

  it('patterns as groups, beside the same states and edges', ({ skip }) => {
    const { nodes, edges } = readBack(skip, graphml(graph, level, { patterns: findPatterns(graph).groups }));
    const groups = Object.values(nodes).filter(({ kind }) => kind === 'group');
    expect(groups.map(({ label }) => label)).toContain('diamond: move + take-image');
    expect([Object.keys(nodes).length - groups.length, edges.length]).toEqual([668, 1220]);
  });

  it('names that look like XML as they were written', ({ skip }) => {
    const name = `</data><b a="1">&amp;']]>é😀`;
    const odd = (call) => ({ ...call, terms: [name, '\u0001'] });
    const task = { ...level.task, facts: level.task.facts.map(odd), actions: level.task.actions.map(odd) };
    const named = new GroundLevel({ ...level.level, problem: { ...level.level.problem, name } }, task, new Set());
    const read = readBack(skip, graphml(generateGraph(task, { depth: 1 }), named));
    expect(read.graph.name).toBe(`${name}, level 1`);
    expect(read.edges[0][2].action).toBe(`(move ${name} ␁)`);
    expect(read.nodes.n1.label).toContain(`+ (at ${name} ␁)`);
  });
});

it('is written in small pieces', () => {
  const lengths = [...graphml(graph, level)].map(({ length }) => length);
  expect(Math.max(...lengths)).toBeLessThan(lengths.reduce((a, b) => a + b) / 10);
});

it('writes nothing that XML forbids', () => {
  expect(escapeXml('\0\u001b\n\u0085\ud800\uffff😀')).toBe('␀␛&#10;&#133;\ufffd\ufffd😀');
});
