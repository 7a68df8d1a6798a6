import { randomUUID } from 'node:crypto';
import { ipcMain, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { InputError } from '../shared/errors.ts';
import type { Channel } from '../shared/ipc/channel.ts';
import { channels } from '../shared/ipc/index.ts';
import { WIRE, type Notice, type Outcome, type Request } from '../shared/ipc/wire.ts';
import { grantFile } from './grants.ts';
import { mainHandlers } from './handlers/main/index.ts';
import type { Context, Dispatch } from './handlers/types.ts';
import { log } from './log.ts';
import { outcomeOf } from './outcome.ts';
import { isPageUrl } from './page.ts';
import type { Engine } from './processes/engine.ts';
import type { Jobs } from './processes/jobs.ts';

const contract = new Map<string, Channel>(Object.entries(channels));
const requestSchema = z.object({
  id: z.uuid(),
  name: z.enum([...contract.keys()], 'no such channel'),
  input: z.unknown().optional(),
});

export function sendNotice(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed() && !window.webContents.isCrashed()) window.webContents.send(WIRE.notice, notice);
}

export function notifier(window: BrowserWindow): Context<'main'>['notify'] {
  return (name, payload) => sendNotice(window, { type: 'page-event', name, payload });
}

function refusal(what: string, error: z.ZodError): Outcome {
  log(`refused ${what}`);
  const causes = error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  return { failure: { kind: 'input', message: `That cannot be done. ${causes.join('; ')}` } };
}

/** Answers the window's page, and nothing else, on the channels of the contract. */
export function servePage(window: BrowserWindow, engine: Engine, jobs: Jobs): void {
  const fromPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    !window.isDestroyed() && senderFrame === window.webContents.mainFrame && isPageUrl(senderFrame.url);

  const answer = (wire: string, handle: (message: unknown) => unknown): void =>
    ipcMain.handle(wire, (event, message) => {
      if (!fromPage(event)) throw new Error('Refused: the sender is not the page of the app.');
      return handle(message);
    });

  const context: Context<'main'> = {
    window,
    notify: notifier(window),
    async engine(name, input) {
      const outcome = await engine.request({ id: randomUUID(), name, input });
      if ('value' in outcome) return outcome.value as never;
      throw new InputError(outcome.failure.message);
    },
  };

  const places = {
    main: ({ name, input }: Request) => outcomeOf(name, () => (mainHandlers as Dispatch<'main'>)[name](input, context)),
    engine: (request: Request) => engine.request(request),
    job: (request: Request) => jobs.run(request),
  };

  answer(WIRE.request, (message) => {
    const request = requestSchema.safeParse(message);
    if (!request.success) return refusal('a request on no known channel', request.error);
    const channel = contract.get(request.data.name)!;
    const input = channel.input.safeParse(request.data.input);
    if (!input.success) return refusal(`the input of ${request.data.name}`, input.error);
    return places[channel.place]({ ...request.data, input: input.data });
  });

  answer(WIRE.drop, (paths) =>
    z
      .array(z.string())
      .parse(paths)
      .map((path) => grantFile(path, 'read')),
  );

  ipcMain.on(WIRE.cancel, (event, id) => {
    if (fromPage(event)) jobs.cancel(String(id));
  });
}
