import { create } from 'zustand';
import type { SearchQuery } from '../../../src-preload/contract/search';

export const useSearchQuery = create<SearchQuery>(() => ({
  text: '',
  matchCase: false,
  wholeWord: false,
  isPattern: false,
}));
