import { create } from 'zustand';
import type { ProjectEdit } from '../../../src-main/engine/project/loading/project-edit';
import type { DeriveResult, LevelProposal } from '../../../src-main/engine/tools/abstraction/proposals/proposal';
import { call } from '../../shell/bridge/call';
import { projectRoot, useWorkspace } from '../../shell/project/store';
import { toast } from '../../shell/ui/toast';
import { openFile } from '../../shell/workspace/edits';
import { applyProjectEdit } from '../../shell/workspace/project-edit';
import { compareSides } from '../graph/comparison/opening';
import { Analysis } from './analysis';

interface Choices {
  pins: string[];
  seconds: number;
  selectedId?: number;
  /** The last proposal that was accepted, with all that it builds on. */
  accepted?: LevelProposal;
  isAccepting: boolean;
}

export const proposing = new Analysis<DeriveResult>('Deriving levels');
export const useChoices = create<Choices>(() => ({ pins: [], seconds: 60, isAccepting: false }));

export function forgetChoices(): void {
  useChoices.setState(useChoices.getInitialState(), true);
}

export function togglePin(name: string): void {
  useChoices.setState(({ pins }) => ({
    pins: pins.includes(name) ? pins.filter((pin) => pin !== name) : [...pins, name],
  }));
}

/** Resolves with the proposals, unless it was stopped. */
export function proposeLevels(): Promise<DeriveResult | undefined> {
  return derive((source, options) => {
    const { pins, seconds } = useChoices.getState();
    return call('abstraction.propose', { source, pins, seconds }, options);
  });
}

/** Proposes levels, and puts the recommended ones into the project. */
export async function deriveLevels(): Promise<void> {
  await acceptRecommended(await proposeLevels());
}

export async function renewLevels(): Promise<void> {
  const { seconds } = useChoices.getState();
  await acceptRecommended(await derive((source, options) => call('abstraction.renew', { source, seconds }, options)));
}

function derive(work: Parameters<typeof proposing.start>[0]): Promise<DeriveResult | undefined> {
  useChoices.setState({ selectedId: undefined, accepted: undefined });
  return proposing.start(work);
}

async function acceptRecommended(derivation: DeriveResult | undefined): Promise<void> {
  const coarsest = derivation?.proposals.findLast(({ recommended }) => recommended);
  if (!coarsest) return;
  useChoices.setState({ selectedId: coarsest.id });
  await accept(coarsest);
}

/** The proposal and those that it builds on, the finest first. */
export function lineageOf(proposal: LevelProposal | undefined, all: readonly LevelProposal[]): LevelProposal[] {
  return proposal
    ? [
        ...lineageOf(
          all.find(({ id }) => id === proposal.buildsOn),
          all,
        ),
        proposal,
      ]
    : [];
}

/** What is left of a proposal's edit once a proposal that it builds on is in the project. */
function remainingEdit({ edit }: LevelProposal, accepted: LevelProposal | undefined): ProjectEdit {
  return {
    files: edit.files.slice(accepted?.edit.files.length),
    settings: edit.settings.slice(accepted?.edit.settings.length),
  };
}

/** Shows the graph of the level that a proposal comes from, beside the proposal's own. */
export function compareGraphsOf(proposal: LevelProposal): Promise<void> {
  const { accepted } = useChoices.getState();
  const isAdded = lineageOf(accepted, proposing.current?.proposals ?? []).includes(proposal);
  const edit = isAdded ? undefined : remainingEdit(proposal, accepted);
  return compareSides(`The graph before and after: ${proposal.title}`, [
    { file: proposal.finerFile, edit },
    { file: proposal.file, edit },
  ]);
}

/** Adds the level to the project, with those that it builds on. Proposals that build on it stay valid. */
export async function accept(proposal: LevelProposal): Promise<void> {
  const { accepted, isAccepting } = useChoices.getState();
  const result = proposing.current;
  if (isAccepting || !result) return;
  const root = projectRoot();
  const { source } = useWorkspace.getState();
  if (!source) return;
  useChoices.setState({ isAccepting: true });
  try {
    await applyProjectEdit(source, remainingEdit(proposal, accepted));
  } finally {
    useChoices.setState({ isAccepting: false });
  }
  if (useWorkspace.getState().root !== root) return;
  useChoices.setState({ accepted: proposal });
  proposing.use.setState({ result }, true);
  toast(`${proposal.file} ${result.isRenewal ? 'is renewed' : 'is now level 1'}.`, {
    tone: 'success',
    action: { label: 'Open', run: () => void openFile(proposal.file) },
  });
}
