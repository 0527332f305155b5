import { Dices, FolderOpen, GitBranch, GitCompareArrows, Save, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { branchHere, confirmDeletion, openSavedRun, saveRun, switchBranch } from '../../run/run';
import { useWorld } from '../../run/store';
import { Banner, Button, IconButton, Spacer } from '../../shell/ui/kit';
import { asSentence } from '../../shell/ui/wording';
import { compareWithShown } from './branching';

export function BranchesPage(): ReactNode {
  const branches = useWorld((state) => state.branches);
  const shownId = useWorld((state) => state.branchId);
  const isSelected = useWorld((state) => state.selectedTurnId !== undefined);
  const notes = branches.find(({ id }) => id === shownId)?.notes ?? [];
  return (
    <div className="direct-page">
      <div className="direct-row">
        <Button
          icon={GitBranch}
          title="With the same seed, it differs only where you direct it"
          onClick={() => branchHere(false)}
        >
          Branch from {isSelected ? 'the selected turn' : 'here'}
        </Button>
        <Button icon={Dices} title="Branch, and let the agents choose differently" onClick={() => branchHere(true)}>
          With new luck
        </Button>
        <Spacer />
        <IconButton icon={Save} label="Save the run" onClick={saveRun} />
        <IconButton icon={FolderOpen} label="Open a saved run" onClick={openSavedRun} />
      </div>
      {notes.length > 0 && (
        <Banner tone="warning">
          <strong>Not everything could be carried over to the project as it now is.</strong>
          {notes.map((note) => (
            <span key={note} className="direct-loss">
              {asSentence(note)}
            </span>
          ))}
        </Banner>
      )}
      <ul className="direct-list" aria-label="Branches">
        {branches.map((branch, index) => (
          <li key={branch.id} aria-current={branch.id === shownId}>
            <button type="button" className="direct-branch truncate" onClick={() => switchBranch(branch.id)}>
              {branch.name}
              <small className="muted">{branch.id === shownId ? 'on show' : branch.isDormant && 'put aside'}</small>
            </button>
            {branch.id !== shownId && (
              <Button
                variant="quiet"
                icon={GitCompareArrows}
                aria-label={`Compare with ${branch.name}`}
                onClick={() => compareWithShown(branch)}
              >
                Compare
              </Button>
            )}
            <IconButton
              icon={Trash2}
              label={`Delete ${branch.name}`}
              disabled={index === 0}
              onClick={() => confirmDeletion(branch)}
            />
          </li>
        ))}
      </ul>
      {branches.length === 1 && (
        <p className="direct-note">
          Select a turn in the timeline and branch from it, to try another course of events.
        </p>
      )}
    </div>
  );
}
