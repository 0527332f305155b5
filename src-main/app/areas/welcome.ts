import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { OpenDialogOptions } from 'electron';
import { z } from 'zod';
import type { RecentProject, Starter } from '../../contract/welcome';
import { readProjectSource } from '../../files/project-folder';
import { copyStarter, listStarters } from '../../files/starters';
import { defineArea } from '../area';
import { takeRequestedProject } from '../arguments';
import { backups, profile, projectsFolder, updateProfile } from '../profile';
import { askForPath } from '../system-dialogs';

const RESOURCES = join(import.meta.dirname, '../../resources');
const FIRST_EXAMPLE = 'examples/rovers';

const CHOOSERS: Record<'folder' | 'file', OpenDialogOptions> = {
  folder: { title: 'Open a project folder', properties: ['openDirectory'] },
  file: {
    title: 'Open alibi.json or a PDDL file',
    properties: ['openFile'],
    filters: [{ name: 'Projects and PDDL', extensions: ['json', 'pddl', 'PDDL'] }],
  },
};

function starterOf(id: string): Starter {
  const starters = [...listStarters(RESOURCES, 'examples'), ...listStarters(RESOURCES, 'templates')];
  const starter = starters.find((candidate) => candidate.id === id);
  if (!starter) throw new Error(`there is no example or template "${id}"`);
  return starter;
}

function copy(id: string, name?: string): Promise<string> {
  const starter = starterOf(id);
  return copyStarter(join(RESOURCES, starter.id), projectsFolder(), name ?? starter.name);
}

async function recentProjects(): Promise<RecentProject[]> {
  const recent = await Promise.all(
    profile.recent.map(async ({ path, root, name }) => ({ path, name, unsavedFiles: await backups.count(root) })),
  );
  return recent.filter(({ path, unsavedFiles }) => unsavedFiles > 0 || existsSync(path));
}

export default defineArea('welcome', {
  list: {
    args: z.undefined(),
    run: async () => ({
      examples: listStarters(RESOURCES, 'examples'),
      templates: listStarters(RESOURCES, 'templates'),
      recent: await recentProjects(),
      projectsFolder: projectsFolder(),
    }),
  },
  startPath: {
    args: z.undefined(),
    async run() {
      const path = takeRequestedProject() ?? (profile.reopen ? profile.recent[0]?.path : undefined);
      const isFirstStart = path === undefined && !profile.hasRun;
      return { path: isFirstStart ? await copy(FIRST_EXAMPLE) : path, isFirstStart };
    },
  },
  choose: {
    args: z.object({ kind: z.enum(['folder', 'file']) }),
    run: ({ kind }) => askForPath('project', CHOOSERS[kind]),
  },
  copy: {
    args: z.object({ id: z.string(), name: z.string().min(1).max(100).optional() }),
    run: ({ id, name }) => copy(id, name),
  },
  source: {
    args: z.object({ id: z.string() }),
    run: ({ id }) => readProjectSource(join(RESOURCES, starterOf(id).id)).source,
  },
  chooseProjectsFolder: {
    args: z.undefined(),
    async run() {
      const folder = await askForPath('projects folder', {
        title: 'Where new projects go',
        properties: ['openDirectory', 'createDirectory'],
      });
      if (folder) await updateProfile({ projectsFolder: folder });
    },
  },
  forget: {
    args: z.object({ path: z.string() }),
    run: ({ path }) => updateProfile({ recent: profile.recent.filter((recent) => recent.path !== path) }),
  },
});
