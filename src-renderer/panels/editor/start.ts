export { trackTyping as default } from './undo';
