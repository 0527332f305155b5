import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../src-main/contract/contract';

const bridge: Bridge = {
  send: (request) => ipcRenderer.invoke('request', request),
  listen: (listener) => {
    ipcRenderer.on('event', (_, name: string, payload: unknown) => listener(name, payload));
  },
  pathOf: (file) => webUtils.getPathForFile(file as File),
  isMac: process.platform === 'darwin',
};

contextBridge.exposeInMainWorld('bridge', bridge);
