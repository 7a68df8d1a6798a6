import type { BrowserWindow } from 'electron';
import type { z } from 'zod';
import type { Channel, EventOf, Place, ResultOf } from '../../shared/ipc/channel.ts';
import type { ChannelName, PageEvents, Result, ValidInput } from '../../shared/ipc/index.ts';
import type { JobContext } from '../../shared/job.ts';

interface Notifier {
  notify: <Name extends keyof PageEvents>(name: Name, payload: PageEvents[Name]) => void;
}

interface Contexts<Event> {
  main: Notifier & {
    window: BrowserWindow;
    /** Asks the engine process. Files are given as paths. */
    engine: <Name extends ChannelName<'engine'>>(name: Name, input: ValidInput<Name>) => Promise<Result<Name>>;
  };
  engine: Notifier;
  job: Notifier & Required<JobContext> & { emit: (event: Event) => void };
}

export type Context<P extends Place, Event = unknown> = Contexts<Event>[P];

/** A handler for each channel of `Table` that runs at the place `P`. */
export type Handlers<Table extends Record<string, Channel>, P extends Place> = {
  [Name in keyof Table as Table[Name]['place'] extends P ? Name : never]: (
    input: z.output<Table[Name]['input']>,
    context: Context<P, EventOf<Table[Name]>>,
  ) => ResultOf<Table[Name]> | Promise<ResultOf<Table[Name]>>;
};

/** The handlers as a dispatcher sees them, once the contract has matched name and input. */
export type Dispatch<P extends Place> = Record<string, (input: unknown, context: Context<P>) => unknown>;
