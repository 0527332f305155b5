import { Analysis } from '../engine/language/analysis';
import { colours } from '../engine/language/colours';
import { complete } from '../engine/language/completion';
import { diagnose } from '../engine/language/diagnostics';
import { folds } from '../engine/language/folding';
import { formatDocument } from '../engine/language/format-document';
import { hover } from '../engine/language/hover';
import { addLevel } from '../engine/language/levels/add-level';
import { diffLevels } from '../engine/language/levels/diff';
import { overview } from '../engine/language/levels/overview';
import { definition, references } from '../engine/language/navigation';
import { outline } from '../engine/language/outline';
import { quickFixes } from '../engine/language/quick-fixes';
import { ReadCache } from '../engine/language/read-cache';
import { prepareRename, rename } from '../engine/language/rename';
import { signatureHelp } from '../engine/language/signature-help';
import type { ProjectSource } from '../engine/project/source';
import { serve } from './serve';

const cache = new ReadCache();
let source: ProjectSource = { files: {} };
let analysis: Analysis | undefined;

/** Texts are read only once something is asked about them. */
function answering<Argument, Result>(
  service: (analysis: Analysis, args: Argument) => Result,
): (args: Argument) => Result {
  return (args) => {
    analysis ??= new Analysis(source, cache);
    return service(analysis, args);
  };
}

serve('language', {
  sync({ changed, files, bare, binaries = source.binaries }) {
    const texts = { ...source.files, ...changed };
    source = { files: Object.fromEntries(files.map((file) => [file, texts[file] ?? ''])), bare, binaries };
    analysis = undefined;
  },
  diagnose: answering(diagnose),
  quickFixes: answering(quickFixes),
  complete: answering(complete),
  signatureHelp: answering(signatureHelp),
  hover: answering(hover),
  definition: answering(definition),
  references: answering(references),
  prepareRename: answering(prepareRename),
  rename: answering(rename),
  outline: answering(outline),
  folds: answering(folds),
  colours: answering(colours),
  format: answering(formatDocument),
  overview: answering(overview),
  diffLevels: answering(diffLevels),
  addLevel: answering(addLevel),
});
