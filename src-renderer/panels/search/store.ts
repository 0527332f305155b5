import { create } from 'zustand';
import type { SearchQuery } from '../../../src-main/contract/search';

export const useSearchQuery = create<SearchQuery>(() => ({
  text: '',
  matchCase: false,
  wholeWord: false,
  isPattern: false,
}));
