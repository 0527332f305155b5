import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { readDomain } from '../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../src-main/engine/pddl/reading/read-problem';
import { readModels } from '../../../src-main/engine/scene/models/read-model';
import { pddlOfGroup } from '../../../src-main/engine/tools/design/design';
import { ProjectAnalysis } from '../../../src-main/engine/tools/language/analysis/analysis';
import { diagnose } from '../../../src-main/engine/tools/language/checks/diagnostics';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { temporaryFolder } from '../support/temporary-folder';

const SECRET = 'not for the project';

/** A copy of a template as `project`, beside a file that is none of its business. */
function besideSecret(template: string) {
  const folder = temporaryFolder();
  const project = join(folder, 'project');
  cpSync(join('resources/templates', template), project, { recursive: true });
  const settings = JSON.parse(readFileSync(join(project, 'alibi.json'), 'utf8'));
  const set = (changes: object) =>
    writeFileSync(join(project, 'alibi.json'), JSON.stringify({ ...settings, ...changes }));
  return { folder, project, set };
}

/** Ways to name a file of the folder above. */
function waysOut(folder: string, name: string): string[] {
  writeFileSync(join(folder, name), SECRET);
  symlinkSync(join(folder, name), join(folder, 'project', `link-${name}`));
  symlinkSync(folder, join(folder, 'project', 'up'));
  const path = join(folder, name);
  return [`../${name}`, `..\\${name}`, `%2e%2e/${name}`, path, pathToFileURL(path).href, `link-${name}`, `up/${name}`];
}

async function expectUnread(project: string, way: string) {
  const { source: read } = readProjectSource(project);
  const source = { ...read, modelFaults: (await readModels(read.binaries)).faults };
  const contents = [...Object.values(source.files), ...Object.values(source.binaries ?? {})];
  expect(
    contents.filter((each) => Buffer.from(each).includes(SECRET)),
    way,
  ).toEqual([]);
  expect(
    diagnose(new ProjectAnalysis(source)).filter(({ severity }) => severity !== 'hint'),
    way,
  ).not.toEqual([]);
}

function alibi(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [resolve('out/cli/alibi.cjs'), ...args], {
    cwd,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

it.each([
  ['village', 'secret.pddl', (problem) => ({ problem })],
  ['village', 'secret.pddl', (problem) => ({ sites: [{ name: 'a', position: [0, 0], problem }] })],
  ['village', 'secret.glb', (model) => ({ scene: { types: { villager: { model } } } })],
  ['crowd', 'secret.txt', (map) => ({ map })],
  ['crowd', 'secret.png', (map) => ({ map })],
  ['traffic', 'secret.net.xml', (network) => ({ network, maze: undefined })],
])('a %s project cannot read %s from outside its folder', async (template, name, naming) => {
  const { folder, project, set } = besideSecret(template);
  for (const way of waysOut(folder, name)) {
    set(naming(way));
    await expectUnread(project, way);
  }
});

it('nor can a model, as a buffer or an image', async () => {
  const { folder, project, set } = besideSecret('village');
  set({ scene: { types: { villager: { model: 'model.gltf' } } } });
  for (const uri of waysOut(folder, 'secret.bin')) {
    const model = { asset: { version: '2.0' }, buffers: [{ uri, byteLength: 4 }], images: [{ uri }] };
    writeFileSync(join(project, 'model.gltf'), JSON.stringify(model));
    await expectUnread(project, uri);
  }
});

it('a network cannot pull a file in as an entity', () => {
  const { folder, project, set } = besideSecret('traffic');
  writeFileSync(join(folder, 'secret'), SECRET);
  const entity = `<!ENTITY secret SYSTEM "${pathToFileURL(join(folder, 'secret'))}">`;
  writeFileSync(join(project, 'a.net.xml'), `<!DOCTYPE net [${entity}]><net><edge id="&secret;"/></net>`);
  set({ network: 'a.net.xml', maze: undefined });
  expect(JSON.stringify(diagnose(new ProjectAnalysis(readProjectSource(project).source)))).toMatch(/entity/i);
});

it.each([
  ['units', 'alibi.json', ['calibrate', '.', '--seconds', '5']],
  ['crowd', 'map.txt', ['avoid', '.', '--write']],
])('a link does not make a command change a file beside a %s project', (template, file, args) => {
  const { folder, project } = besideSecret(template);
  renameSync(join(project, file), join(folder, file));
  symlinkSync(join(folder, file), join(project, file));
  const before = readFileSync(join(folder, file), 'utf8');
  expect(alibi(project, ...args)).toEqual({ status: 2, output: expect.stringContaining(file) });
  expect(readFileSync(join(folder, file), 'utf8')).toBe(before);
});

it.each([
  ['export', '.'],
  ['abstract', 'level-1.pddl', 'problem.pddl', '--agents', 'villager', '--levels', '1'],
])('a link in the folder that %s writes to leads nowhere', (...args) => {
  const { folder, project } = besideSecret('village');
  mkdirSync(join(project, 'out'));
  symlinkSync(join(folder, 'planted'), join(project, 'out/problem.pddl'));
  expect(alibi(project, ...args, '--out', 'out')).toEqual({
    status: 2,
    output: expect.stringContaining('leads out of the folder'),
  });
  expect(readdirSync(folder)).toEqual(['project']);
});

it('names give no orders to the terminal', () => {
  const { project, set } = besideSecret('village');
  set({ agents: ['\u001b[2Jwiped'] });
  expect(alibi(project, 'check', '.').output).toContain('\uFFFD[2jwiped');
});

it("names add nothing to a crowd's PDDL", () => {
  const { project, set } = besideSecret('crowd');
  const name = 'a)) \n(:action planted) ;';
  set({
    name,
    stations: [{ name, at: [[8, 2]], gives: [name] }],
    groups: [{ name, from: [1, 8], to: [27, 6], goal: [name] }],
  });
  const texts = pddlOfGroup(readProjectSource(project).source, 0);
  const domain = readDomain(texts.domain, 'domain');
  const { diagnostics } = readProblem(texts.problem, 'problem', domain.model);
  expect([...domain.diagnostics, ...diagnostics].filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(domain.model.actions.map((action) => action.name)).not.toContain('planted');
});

it.each([
  ['village', 'simulate', '--schedule', '1:1'],
  ['crowd', 'avoid', '--write'],
  ['traffic', 'run', '--seconds', '1'],
  ['units', 'calibrate'],
])('a newer %s project is refused by %s, and left as it is', (template, command, ...options) => {
  const { project, set } = besideSecret(template);
  set({ format: 2, future: true });
  const contents = () => readdirSync(project).map((file) => readFileSync(join(project, file), 'utf8'));
  const before = contents();
  expect(alibi(project, command, '.', ...options)).toEqual({
    status: 2,
    output: expect.stringContaining('this project has format 2'),
  });
  expect(contents()).toEqual(before);
});
