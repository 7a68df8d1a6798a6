import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../shared/ipc/app.ts';
import { showAbout, showLog } from './about.ts';
import { softwareRendering, useSoftwareRendering } from './rendering.ts';

const separator: Item = { type: 'separator' };
const onMac = process.platform === 'darwin';
const when = (condition: boolean, ...items: Item[]): Item[] => (condition ? items : []);

export function installMenu(run: (command: MenuCommand) => void): void {
  const command = (id: MenuCommand, label: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => run(id),
  });
  const template: Item[] = [
    ...when(onMac, { role: 'appMenu' }),
    {
      label: '&File',
      submenu: [
        command('open', 'Open Capture…', 'CmdOrCtrl+O'),
        command('open-folder', 'Open Folder of Captures…'),
        command('sample', 'Try a Sample'),
        separator,
        command('follow-file', 'Follow Growing Capture…'),
        command('follow-folder', 'Follow Folder of Rotated Captures…'),
        separator,
        command('add-capture', 'Add Capture to Case…', 'CmdOrCtrl+Shift+O'),
        command('analyse-again', 'Analyse Again'),
        command('close-case', 'Close Case'),
        separator,
        command('export', 'Export Report…', 'CmdOrCtrl+E'),
        separator,
        command('settings', 'Settings', 'CmdOrCtrl+,'),
        separator,
        { role: onMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        command('palette', 'Command Palette…', 'CmdOrCtrl+K'),
        command('toggle-sidebar', 'Toggle Sidebar', 'CmdOrCtrl+B'),
        command('back', 'Back', 'CmdOrCtrl+['),
        command('forward', 'Forward', 'CmdOrCtrl+]'),
        separator,
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { role: 'togglefullscreen' },
        separator,
        {
          label: 'Software Rendering (Restarts)',
          type: 'checkbox',
          checked: softwareRendering(),
          click: ({ checked }) => useSoftwareRendering(checked),
        },
        ...when(!app.isPackaged, separator, { role: 'reload' }, { role: 'toggleDevTools' }),
      ],
    },
    ...when(onMac, { role: 'windowMenu' }),
    {
      role: 'help',
      submenu: [
        command('shortcuts', 'Keyboard Shortcuts'),
        { id: 'log', label: 'Show Log File', click: showLog },
        separator,
        { label: `About ${app.name}`, click: showAbout },
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
