import { app, session } from 'electron';
import { log } from './log.ts';
import { devServer, isPageUrl } from './page.ts';

/** Must run before the app is ready. */
export function hardenApp(): void {
  // Whatever in Chromium might want the network finds no host and no proxy.
  if (!devServer) app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      if (!(event.isMainFrame && event.url === contents.getURL())) event.preventDefault();
    });
  });

  // On Linux and Windows the spell checker downloads a dictionary for each of its languages, even when it is off.
  app.on('session-created', (created) => {
    created.setSpellCheckerEnabled(false);
    created.setSpellCheckerLanguages([]);
  });
}

export function hardenSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.on('will-download', (event) => event.preventDefault());
  defaultSession.webRequest.onBeforeRequest(
    { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
    ({ url }, answer) => {
      const cancel = !isPageUrl(url.replace(/^ws/, 'http'));
      if (cancel) log('blocked a request for something outside the app');
      answer({ cancel });
    },
  );
}
