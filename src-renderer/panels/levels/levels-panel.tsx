import type { ReactNode } from 'react';
import { Toolbar } from '../../shell/ui/kit';
import { Segments } from '../../shell/ui/segments';
import { useLanguageAnswer } from '../language/client';
import { DifferencesPage } from './differences-page';
import { FormContext } from './fields';
import { FixErrorsFirst } from './fix-errors-first';
import { ScenePage } from './scene-page';
import { SettingsPage } from './settings-page';
import { PAGES, useLevels } from './store';
import './levels.css';

function Form({ page, visible }: { page: 'Settings' | 'Scene'; visible: boolean }): ReactNode {
  const overview = useLanguageAnswer('overview', undefined, visible);
  if (!overview) return null;
  const { settings, fault } = overview;
  if (!settings) return <FixErrorsFirst fault={fault} to="use this form" />;
  return (
    <FormContext value={overview}>
      {page === 'Scene' ? (
        <ScenePage overview={overview} scene={settings.scene} />
      ) : (
        <SettingsPage overview={overview} settings={settings} />
      )}
    </FormContext>
  );
}

export default function LevelsPanel({ visible }: { visible: boolean }): ReactNode {
  const page = useLevels((state) => state.page);
  return (
    <div className="levels">
      <Toolbar label="Levels">
        <Segments
          label="Pages"
          value={page}
          options={PAGES.map((value) => ({ value, label: value }))}
          onChange={(next) => useLevels.setState({ page: next })}
        />
      </Toolbar>
      <div key={page} className="levels-page">
        {page === 'Differences' ? <DifferencesPage visible={visible} /> : <Form page={page} visible={visible} />}
      </div>
    </div>
  );
}
