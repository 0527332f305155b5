import { Analysis } from '../engine/tools/language/analysis';
import { diagnoseByGrounding } from '../engine/tools/language/reachability';
import { ReadCache } from '../engine/tools/language/read-cache';
import { serve } from './serve';

const cache = new ReadCache();

serve('reachability', { diagnose: (source, job) => diagnoseByGrounding(new Analysis(source, cache), job) });
