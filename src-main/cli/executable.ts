/** The program of the single executable, which a game ships. It has only the command `serve`. */
import * as serve from './commands/serve';
import { runProgram } from './run-program';

runProgram("Run a game's worlds. This program has only one of the commands of Alibi Studio.", [serve]);
