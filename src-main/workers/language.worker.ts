import { settingsText } from '../engine/project/loading/load';
import type { ProjectSource } from '../engine/project/source/source';
import { surveyModels } from '../engine/scene/models/read-model';
import { ProjectAnalysis } from '../engine/tools/language/analysis/analysis';
import { alsoInMaps } from '../engine/tools/language/analysis/inner-project';
import { ReadCache } from '../engine/tools/language/analysis/read-cache';
import { diagnose } from '../engine/tools/language/checks/diagnostics';
import { quickFixes } from '../engine/tools/language/checks/quick-fixes';
import { colours } from '../engine/tools/language/colours';
import { folds } from '../engine/tools/language/folding';
import { formatDocument } from '../engine/tools/language/format-document';
import { declare, undeclare } from '../engine/tools/language/forms/declarations';
import { completeField } from '../engine/tools/language/forms/field-completion';
import { formsModel } from '../engine/tools/language/forms/forms-model';
import { editSettings } from '../engine/tools/language/forms/settings-edits';
import { complete } from '../engine/tools/language/help/completion';
import { hover } from '../engine/tools/language/help/hover';
import { signatureHelp } from '../engine/tools/language/help/signature-help';
import { addCrowdMap } from '../engine/tools/language/levels/add-crowd-map';
import { addLevel } from '../engine/tools/language/levels/add-level';
import { diffLevels } from '../engine/tools/language/levels/diff';
import { overview } from '../engine/tools/language/levels/overview';
import { definition, references } from '../engine/tools/language/navigation';
import { outline } from '../engine/tools/language/outline';
import { prepareRename, rename } from '../engine/tools/language/rename';
import { objectStart } from '../engine/tools/language/start/object-start';
import { buildChoices, editStart } from '../engine/tools/language/start/start-edits';
import { serve } from './runtime/serve';

const cache = new ReadCache();
let source: ProjectSource = { files: {} };
let analysis: ProjectAnalysis | undefined;

/** Texts are read only once something is asked about them. */
function answering<Argument, Result>(
  service: (analysis: ProjectAnalysis, args: Argument) => Result,
): (args: Argument) => Result {
  return (args) => {
    analysis ??= new ProjectAnalysis(source, cache);
    return service(analysis, args);
  };
}

serve('language', {
  async sync({ changed, files, bare, binaries = source.binaries }) {
    const { modelFaults, modelClips } = binaries === source.binaries ? source : await surveyModels(binaries);
    const texts = { ...source.files, ...changed };
    source = {
      files: Object.fromEntries(files.map((file) => [file, texts[file] ?? ''])),
      bare,
      binaries,
      modelFaults,
      modelClips,
    };
    analysis = analysis?.successorFor(source);
  },
  diagnose: answering(diagnose),
  quickFixes: answering(quickFixes),
  complete: answering(alsoInMaps(complete)),
  signatureHelp: answering(signatureHelp),
  hover: answering(alsoInMaps(hover)),
  definition: answering(definition),
  references: answering(references),
  prepareRename: answering(prepareRename),
  rename: answering(rename),
  outline: answering(outline),
  folds: answering(folds),
  colours: answering(colours),
  format: answering(formatDocument),
  overview: answering(overview),
  forms: answering(formsModel),
  completeField: answering(completeField),
  editSettings: answering(editSettings),
  declare: answering(declare),
  undeclare: answering(undeclare),
  buildChoices: answering(buildChoices),
  objectStart: answering(objectStart),
  editStart: answering(editStart),
  diffLevels: answering(diffLevels),
  addLevel: answering(addLevel),
  addCrowdMap: answering(addCrowdMap),
  bareSettings: (given) => settingsText(given),
});
