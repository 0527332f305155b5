import { hasWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { hasProject } from '../../shell/project/store';
import { activeFile } from '../../shell/workspace/tabs';
import { findPlan, openPlan, savePlan, stopPlanning, validateProjectFile, watchPlan } from './planning';
import { chooseAndPlayScript } from './scripts';
import { usePlan } from './store';

const menu = 'Analyse';
const hasPlan = (): boolean => usePlan.getState().result?.report.status === 'valid';

async function watch(): Promise<void> {
  const report = usePlan.getState().result?.report;
  if (report?.status === 'valid') await watchPlan(report.plan);
}

export default onlyFor<Command>(PLANNING, [
  { menu, id: 'plan.find', title: 'Plan the Problem', shortcut: 'Mod+F5', enabled: hasProject, run: findPlan },
  {
    menu,
    id: 'plan.stop',
    title: 'Stop Planning',
    enabled: () => usePlan.getState().running !== undefined,
    run: stopPlanning,
  },
  { menu, id: 'plan.watch', title: 'Watch the Plan', enabled: hasPlan, run: watch },
  { menu, id: 'plan.save', title: 'Save the Plan…', enabled: hasPlan, run: savePlan },
  { menu, id: 'plan.open', title: 'Open and Validate a Plan…', enabled: hasProject, run: openPlan },
  {
    menu,
    id: 'plan.validate',
    title: 'Validate the Plan in the Editor',
    enabled: () => /\.plan$/i.test(activeFile() ?? ''),
    run: () => validateProjectFile(activeFile() as string),
  },
  {
    menu: 'World',
    group: 'a-play',
    id: 'script.play',
    title: 'Play a Script…',
    enabled: hasWorld,
    run: chooseAndPlayScript,
  },
]);
