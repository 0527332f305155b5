import { AlibiError } from '../../api/error';
import { type Disk, Server } from '../../api/rpc/server';
import { FileError } from '../../files/file-error';
import { checkOutputs, type NamedFile, ownFiles } from '../../files/outputs';
import { readProjectSource } from '../../files/project-folder';
import { readRunFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { readProject } from '../../library/node';
import { freeHeapBytes } from '../../workers/runtime/memory';
import { timedJob } from '../process/timed-job';

const { isShortOfMemory } = timedJob();

/** The server of `alibi serve`, with this computer's files and memory. */
export class Host {
  private readonly server: Server;

  constructor(timeLimit?: number) {
    const memory = { freeBytes: freeHeapBytes, isShort: isShortOfMemory };
    this.server = new Server({ timeLimit, disk: localDisk(), memory });
  }

  readonly dispatch = async (method: string, params: object): Promise<unknown> => {
    try {
      return await this.server.dispatch(method, params);
    } catch (error) {
      throw error instanceof FileError ? new AlibiError('refused', error.message) : error;
    }
  };
}

/** A disk that never writes a run over one of the open project's files. */
function localDisk(): Disk {
  let projectFiles: NamedFile[] = [];
  return {
    readProject,
    noteProject(path) {
      projectFiles = path === undefined ? [] : ownFiles(readProjectSource(path));
    },
    readRun: readRunFile,
    writeRun(path, text) {
      checkOutputs([{ path, role: 'the saved run', kind: 'run' }], projectFiles);
      return saveFile(path, text);
    },
  };
}
