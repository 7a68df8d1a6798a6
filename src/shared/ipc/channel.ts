import type { z } from 'zod';

/** Where a channel's handler runs: in main, in the long-lived engine process, or in a process of its own. */
export type Place = 'main' | 'engine' | 'job';

export interface Channel<
  P extends Place = Place,
  Input extends z.ZodType = z.ZodType,
  Result = unknown,
  Event = unknown,
> {
  place: P;
  input: Input;
  /** Never set: it only carries the types. What the page sends is validated; what it is sent is trusted. */
  types?: { result: Result; event: Event };
}

interface ChannelBuilder<P extends Place, Input extends z.ZodType> {
  /** `Event` is what a job streams to the page before its result. */
  returns: <Result = void, Event = never>() => Channel<P, Input, Result, Event>;
}

const at =
  <P extends Place>(place: P) =>
  <Input extends z.ZodType>(input: Input): ChannelBuilder<P, Input> => ({ returns: () => ({ place, input }) });

/** For what needs Electron: dialogs, the clipboard, the shell. */
export const inMain = at('main');
/** For queries and short commands. One that takes long holds up all the others. */
export const inEngine = at('engine');
/** For long work, with progress. Its process can be killed at any moment. */
export const asJob = at('job');

export type ResultOf<C extends Channel> = NonNullable<C['types']>['result'];
export type EventOf<C extends Channel> = NonNullable<C['types']>['event'];
