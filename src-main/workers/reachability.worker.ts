import { Analysis } from '../engine/language/analysis';
import { diagnoseByGrounding } from '../engine/language/reachability';
import { ReadCache } from '../engine/language/read-cache';
import { serve } from './serve';

const cache = new ReadCache();

serve('reachability', { diagnose: (source, job) => diagnoseByGrounding(new Analysis(source, cache), job) });
