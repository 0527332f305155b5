import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron, type ElectronApplication, expect, type Locator, type Page, test } from '@playwright/test';
import { electronSwitches } from '../../../scripts/electron-runtime';

export { expect, test };

const REPOSITORY = resolve(import.meta.dirname, '../../..');

export interface StudioOptions {
  /** A folder of resources/examples, or an absolute path, to copy and open. */
  example?: string;
  /** Changes the copy before the app starts. */
  prepare?(project: string): void;
  /** The app's arguments. The default is the copy's folder. */
  args?(project: string): string[];
  /** Closes the 3D preview, which is slow without a GPU, for tests that do not need it. */
  withoutPreview?: boolean;
  env?: Record<string, string>;
  size?: [width: number, height: number];
}

/** The built app, on a temporary copy of a project and with a profile of its own. */
export class Studio {
  app!: ElectronApplication;
  page!: Page;
  /** A temporary folder that holds the project and the profile. */
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'alibi-e2e-')));
  readonly project = join(this.folder, 'prøject 1');
  readonly profile = join(this.folder, 'profile');
  /** The app lists only the games that announce themselves here. */
  readonly games = join(this.folder, 'games');
  /** Uncaught errors of the page. */
  readonly errors: string[] = [];
  private commandsSent = 0;

  constructor(private readonly options: StudioOptions = {}) {
    cpSync(resolve(REPOSITORY, 'resources/examples', options.example ?? 'rovers'), this.project, { recursive: true });
    options.prepare?.(this.project);
  }

  /** Also starts it again after `quit` or `kill`, with the same profile. */
  async start(args = this.options.args?.(this.project) ?? [this.project]) {
    this.app = await _electron.launch({
      executablePath: process.env.ELECTRON_EXEC_PATH,
      args: this.launchArguments(args),
      env: {
        ...process.env,
        ALIBI_GAMES_FOLDER: this.games,
        ...this.options.env,
        XDG_DATA_HOME: join(this.folder, 'data'),
      },
      colorScheme: null,
    });
    this.page = await this.app.firstWindow();
    this.page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    await this.resize(...(this.options.size ?? [1280, 720]));
    // The editor is in front only in the Write workspace.
    await this.page
      .locator('.editor-groups, [data-panel="editor"] .ui-empty, .welcome, .rail :checked:not([value="write"])')
      .first()
      .waitFor({ timeout: 90_000 });
    const closePreview = this.page.getByRole('button', { name: 'Close Preview' });
    if (this.options.withoutPreview && (await closePreview.count()) > 0) await closePreview.dispatchEvent('click');
    return this;
  }

  launchArguments(args: string[]): string[] {
    return [REPOSITORY, ...electronSwitches(), `--user-data-dir=${this.profile}`, ...args];
  }

  async quit() {
    await this.app.close();
  }

  async kill() {
    const closed = this.app.waitForEvent('close');
    // Playwright starts the app as the leader of a process group.
    process.kill(-(this.app.process().pid as number), 'SIGKILL');
    await closed;
  }

  async dispose() {
    await this.app?.close().catch(() => {});
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async resize(width: number, height: number) {
    await this.app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(size.width, size.height),
      { width, height },
    );
  }

  /** Chooses a command in the native menus, by its id, once it is enabled. */
  async command(id: string) {
    const request = { id, serial: ++this.commandsSent };
    const click = () =>
      this.app
        .evaluate(({ Menu }, { id, serial }) => {
          const main = globalThis as { lastCommand?: number };
          if (main.lastCommand === serial) return true;
          const item = Menu.getApplicationMenu()?.getMenuItemById(id);
          if (!item?.enabled) return false;
          main.lastCommand = serial;
          item.click();
          return true;
        }, request)
        // Node's inspector now and then loses an answer. The serial keeps the next try from clicking twice.
        .catch((error: Error) => (error.message.includes('garbage collected') ? false : Promise.reject(error)));
    await expect.poll(click, { message: `the menus have ${id}, enabled` }).toBe(true);
  }

  panel(id: string): Locator {
    return this.page.locator(`[data-panel="${id}"]`);
  }

  async showPanel(id: string): Promise<Locator> {
    await this.command(`show.${id}`);
    await this.panel(id).waitFor();
    return this.panel(id);
  }

  /** The lines in view in the focused editor. */
  get editor(): Locator {
    return this.page.locator('.editor-group[data-active="true"] .view-lines').last();
  }

  /** Opens a file in the editor and leaves the focus there. */
  async openFile(file: string) {
    await this.command('files.goTo');
    await this.page.getByRole('combobox', { name: 'Go to a file' }).fill(file);
    await this.page.keyboard.press('Enter');
    await expect(
      this.page.getByRole('textbox', { name: `Text of ${file}` }).and(this.page.locator(':focus')),
    ).toHaveCount(1);
  }

  /** A project file as it is on disk. */
  read(file: string): string {
    return readFileSync(join(this.project, file), 'utf8');
  }

  /** Makes the system's open and save dialogs answer with this path. */
  async answerDialogsWith(path: string) {
    await this.app.evaluate(({ dialog }, path) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
    }, path);
  }
}

/** One launch for all the tests of a file or `describe`, which run in order. An uncaught error in the page fails them. */
export function sharedStudio(options: StudioOptions = {}): () => Studio {
  let studio: Studio;
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async () => {
    studio = new Studio(options);
    await studio.start();
  });
  test.afterEach(() => expect(studio.errors.splice(0)).toEqual([]));
  test.afterAll(() => studio?.dispose());
  return () => studio;
}
