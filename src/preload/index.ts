import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { WIRE, type Bridge } from '../shared/ipc/wire.ts';

const bridge: Bridge = {
  request: (request) => ipcRenderer.invoke(WIRE.request, request),
  cancel: (id) => ipcRenderer.send(WIRE.cancel, id),
  // A File that the page made up has no path, so the page cannot grant itself one.
  drop: (files) => ipcRenderer.invoke(WIRE.drop, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  listen: (listener) => void ipcRenderer.on(WIRE.notice, (_event, notice) => listener(notice)),
};

contextBridge.exposeInMainWorld('gct', bridge);
