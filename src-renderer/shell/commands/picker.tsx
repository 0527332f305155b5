import './picker.css';
import { Command as Menu } from 'cmdk';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Modal, showDialog } from '../ui/dialog';

export interface PickerChoice {
  id: string;
  title: string;
  /** It is shown faintly beside the title, and is searched too. */
  detail?: string;
  keys?: string;
}

const MOST_SHOWN = 200;

/** Lets the user choose by typing, as in the command palette. Resolves with the id of the choice. */
export function pick(label: string, choices: PickerChoice[]): Promise<string | undefined> {
  return showDialog<string>((close) => <Picker label={label} choices={choices} close={close} />);
}

function Picker({
  label,
  choices,
  close,
}: {
  label: string;
  choices: PickerChoice[];
  close(id?: string): void;
}): ReactNode {
  const [query, setQuery] = useState('');
  return (
    <Modal label={label} className="picker" onClose={() => close()}>
      <Menu label={label} shouldFilter={false} loop>
        <div className="picker-query">
          <Search size={15} />
          <Menu.Input placeholder={label} value={query} onValueChange={setQuery} data-autofocus />
        </div>
        <Menu.List>
          <Menu.Empty>Nothing matches.</Menu.Empty>
          {matching(choices, query).map(({ id, title, detail, keys }) => (
            <Menu.Item key={id} value={id} onSelect={() => close(id)}>
              <span>{title}</span>
              <span className="picker-detail truncate">{detail}</span>
              {keys && <kbd>{keys}</kbd>}
            </Menu.Item>
          ))}
        </Menu.List>
      </Menu>
    </Modal>
  );
}

/**
 * Returns the choices that contain every word typed. An exact title comes first, then titles that start with the text,
 * then those that contain it.
 */
function matching(choices: PickerChoice[], typed: string): PickerChoice[] {
  const query = typed.trim().toLowerCase();
  const words = query.split(/\s+/);
  const rank = ({ title }: PickerChoice): number => {
    const text = title.toLowerCase().replace('…', '');
    return Number(text === query) + Number(text.startsWith(query)) + Number(text.includes(query));
  };
  return choices
    .filter(({ title, detail = '' }) => words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)))
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MOST_SHOWN);
}
