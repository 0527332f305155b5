import { expect, test } from 'vitest';
import { checkScene } from '../../../../src-main/engine/project/loading/check-scene';
import { projectSchema } from '../../../../src-main/engine/project/settings/schema';
import { SettingsFile } from '../../../../src-main/engine/project/settings/settings-file';
import { exampleSource, stage } from './staged';

test('a name that no level has is a warning, with the nearest one', () => {
  const source = exampleSource('rovers', {
    positions: { Waypoint1: [0, 0], waypont2: [1, 1] },
    places: ['waypoint', 'moon'],
    types: { rover: {} },
  });
  const { project } = stage(source);
  const file = new SettingsFile(source.files['alibi.json'], projectSchema);
  checkScene(file, project.settings.scene, project.levels);
  expect(file.diagnostics.map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
    'warning: no level has the object "waypont2"; did you mean "waypoint2"?',
    'warning: no level has the type or unary predicate "moon"',
  ]);
});
