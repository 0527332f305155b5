import { readFileSync } from 'node:fs';
import { callFromText } from '../../../../src-main/engine/pddl/model';
import { loadProject } from '../../../../src-main/engine/project/loading/load';
import { layOutScene } from '../../../../src-main/engine/scene/layout/layout';
import { createPoser } from '../../../../src-main/engine/scene/layout/pose';
import { readProjectSource } from '../../../../src-main/files/project-folder';

/** Lays a project out, and answers questions about its frames by name. */
export function stage(source) {
  const { project, diagnostics } = loadProject(source);
  if (!project) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  const layout = layOutScene(project);
  const poser = createPoser(project, layout);
  const index = (name) => layout.objects.findIndex((object) => object.name === name);
  const nameOf = (at) => layout.objects[at]?.name;

  /** The start of a level, less the facts in `without` and with those in `plus`. */
  function frame(level = project.levels.length, { without = [], plus = [] } = {}) {
    const { domain, problem } = project.levels[level - 1];
    const kept = problem.facts.filter(({ name, terms }) => !without.includes(`(${[name, ...terms].join(' ')})`));
    const objects = [...domain.constants, ...problem.objects];
    const posed = poser({ level, objects, facts: [...kept, ...plus.map(callFromText)], values: problem.values });
    return {
      ...posed,
      shows: (name) => posed.anchors[index(name)] >= 0,
      holderOf: (name) => nameOf(posed.holders[index(name)]),
      footOf(name) {
        const at = index(name);
        const [x, z] = layout.objects[posed.anchors[at]].home;
        return [x + posed.offsets[at * 3], posed.offsets[at * 3 + 1], z + posed.offsets[at * 3 + 2]];
      },
      linked: (kind) =>
        posed.links
          .filter((link) => link.kind === kind)
          .map(({ from, to, oneWay }) => `${nameOf(from)} ${oneWay ? '>' : '-'} ${nameOf(to)}`),
      flagged: () =>
        posed.flags.map(({ object, name, blocks }) => `${name} ${nameOf(object)}${blocks ? ' blocks' : ''}`),
      gauged: () => posed.gauges.map(({ object, share }) => [nameOf(object), share]),
      counted: () => posed.amounts.map(({ object, name, text }) => `${name} ${nameOf(object)} ${text}`),
    };
  }

  return {
    project,
    diagnostics,
    layout,
    frame,
    object: (name) => layout.objects[index(name)],
    cast: (role) => layout.objects.filter((object) => object.role === role).map(({ name }) => name),
  };
}

/** An example, with its `scene` key replaced. */
export function exampleSource(name, scene = {}) {
  const { files } = readProjectSource(`resources/examples/${name}`).source;
  return { files: { ...files, 'alibi.json': JSON.stringify({ ...JSON.parse(files['alibi.json']), scene }) } };
}

/** A one-level world from the insides of a domain and a problem. */
export function stageText(domain, problem, settings = {}) {
  return stage({
    files: {
      'alibi.json': JSON.stringify({
        format: 1,
        kind: 'planning',
        problem: 'p.pddl',
        levels: [{ domain: 'd.pddl' }],
        ...settings,
      }),
      'd.pddl': `(define (domain d) (:requirements :adl :fluents :derived-predicates) ${domain})`,
      'p.pddl': `(define (problem p) (:domain d) ${problem} (:goal (and)))`,
    },
  });
}

export function stageFiles(domain, problem) {
  const files = { 'd.pddl': readFileSync(domain, 'utf8'), 'p.pddl': readFileSync(problem, 'utf8') };
  return stage({ files, bare: { domain: 'd.pddl', problem: 'p.pddl' } });
}

export function apart([x, z], [otherX, otherZ]) {
  return Math.hypot(x - otherX, z - otherZ);
}
