import { join } from 'node:path';
import { app, BrowserWindow, Menu, nativeTheme, screen, type Rectangle } from 'electron';
import { resourcePath } from '../engine/paths.ts';
import { readPreferences, savePreferences } from './preferences.ts';

/** The remembered place, unless its screen is gone. */
function startingBounds(remembered: Rectangle | undefined): Partial<Rectangle> {
  const screenArea = (remembered ? screen.getDisplayMatching(remembered) : screen.getPrimaryDisplay()).workArea;
  const { x, y, width, height } = screenArea;
  const visible =
    remembered &&
    remembered.x < x + width &&
    remembered.y < y + height &&
    remembered.x + remembered.width > x &&
    remembered.y + remembered.height > y;
  return visible ? remembered : { width: Math.min(1440, width), height: Math.min(900, height) };
}

export function createWindow(): BrowserWindow {
  const { bounds, maximized } = readPreferences();
  const window = new BrowserWindow({
    ...startingBounds(bounds),
    minWidth: 900,
    minHeight: 560,
    title: app.name,
    icon: resourcePath('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#111318' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => savePreferences({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  return window;
}
