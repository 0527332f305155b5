import { ProjectAnalysis } from '../engine/tools/language/analysis/analysis';
import { ReadCache } from '../engine/tools/language/analysis/read-cache';
import { diagnoseByGrounding } from '../engine/tools/language/checks/reachability';
import { serve } from './runtime/serve';

const cache = new ReadCache();

serve('reachability', { diagnose: (source, job) => diagnoseByGrounding(new ProjectAnalysis(source, cache), job) });
