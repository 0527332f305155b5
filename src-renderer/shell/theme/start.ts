export { restoreTheme as default } from './theme';
