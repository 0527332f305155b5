import { searchFolder } from '../files/search';
import { serve } from './runtime/serve';

serve('search', {
  find: ({ query, unsaved }, job, root) =>
    root ? searchFolder(root, query, new Map(unsaved), job) : { matches: [], complete: true },
});
