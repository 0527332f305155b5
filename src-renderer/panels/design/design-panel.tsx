import '../levels/levels.css';
import './design.css';
import type { ReactNode } from 'react';
import type { PanelProps } from '../../shell/frame/panels';
import { FormContext } from '../levels/fields';
import { FixErrorsFirst } from '../levels/fix-errors-first';
import { trySetting } from './edits';
import { SettingsForm } from './form';
import { useCurrentDesign } from './store';

export default function DesignPanel({ visible }: PanelProps): ReactNode {
  const design = useCurrentDesign(visible);
  if (!design) return null;
  if (!design.settings) return <FixErrorsFirst fault={design.fault} to="use this form" />;
  return (
    <div className="levels design">
      <div className="levels-page">
        <FormContext value={{ ...design, write: trySetting }}>
          <SettingsForm schema={design.schema} />
        </FormContext>
      </div>
    </div>
  );
}
