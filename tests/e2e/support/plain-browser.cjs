// Electron as a bare Chromium: one sandboxed window, with no bridge and no Node.
const { app, BrowserWindow } = require('electron');

app.whenReady().then(() => new BrowserWindow().loadURL('about:blank'));
