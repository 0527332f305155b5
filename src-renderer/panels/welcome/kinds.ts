import { Car, type LucideIcon, Route, Users, Workflow } from 'lucide-react';
import type { WorldKind } from '../../../src-main/engine/project/source/source';

export const KINDS: { kind: WorldKind; title: string; icon: LucideIcon; summary: string }[] = [
  { kind: 'planning', title: 'Planning', icon: Workflow, summary: 'agents that act in PDDL, at several levels' },
  { kind: 'crowd', title: 'Crowd', icon: Users, summary: 'people who plan, and merge where nobody looks' },
  { kind: 'traffic', title: 'Traffic', icon: Car, summary: 'cars that are only events while out of view' },
  { kind: 'units', title: 'Units', icon: Route, summary: 'units that find their way among obstacles and each other' },
];
