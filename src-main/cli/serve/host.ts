import { AlibiError } from '../../api/error';
import { type Disk, Server } from '../../api/rpc/server';
import type { Attachable } from '../../api/rpc/studio-link';
import { FileError } from '../../files/file-error';
import { checkOutputs, type NamedFile, ownFiles } from '../../files/outputs';
import { readProjectSource } from '../../files/project-folder';
import { readRunFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { openStudioPort, type StudioPort } from '../../files/sockets/studio-port';
import { readProject } from '../../library/node';
import { freeHeapBytes } from '../../workers/runtime/memory';
import { printNote } from '../process/output';
import { timedJob } from '../process/timed-job';

const { isShortOfMemory } = timedJob();

/** The server of `alibi serve`, with this computer's files and memory. */
export class Host {
  private readonly server: Server;
  private port: Promise<StudioPort | undefined> | undefined;

  constructor(timeLimit?: number) {
    const memory = { freeBytes: freeHeapBytes, isShort: isShortOfMemory };
    this.server = new Server({ timeLimit, disk: localDisk(), memory, offer: (game) => this.offer(game) });
  }

  readonly dispatch = async (method: string, params: object): Promise<unknown> => {
    try {
      return await this.server.dispatch(method, params);
    } catch (error) {
      throw error instanceof FileError ? new AlibiError('refused', error.message) : error;
    }
  };

  /** A game goes on even where no studio can reach it. */
  private offer(game: Attachable | undefined): void {
    void this.port?.then((port) => port?.close());
    this.port =
      game &&
      openStudioPort(game).catch(
        (error: Error) => void printNote(`alibi: warning: no studio can attach: ${error.message}`),
      );
  }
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
    writeRun(path, text, kind) {
      checkOutputs([{ path, role: kind === 'run' ? 'the saved run' : 'the recording', kind }], projectFiles);
      return saveFile(path, text);
    },
  };
}
