// The one contract between the page and the rest. It types the client and the handlers, and main validates by it.
import type { z } from 'zod';
import { analysisChannels } from './analysis.ts';
import { appChannels, type AppEvents } from './app.ts';
import type { EventOf, Place, ResultOf } from './channel.ts';
import { fileChannels, type FileEvents } from './files.ts';
import { followingChannels } from './following.ts';
import { caseChannels } from './cases.ts';
import { modelChannels } from './models.ts';
import { preferenceChannels } from './preferences.ts';
import { reportChannels } from './reports.ts';
import { exploreChannels } from './explore.ts';

export const channels = {
  ...analysisChannels,
  ...exploreChannels,
  ...appChannels,
  ...fileChannels,
  ...followingChannels,
  ...caseChannels,
  ...modelChannels,
  ...preferenceChannels,
  ...reportChannels,
};

/** What the page can be told without having asked, by name. */
export type PageEvents = AppEvents & FileEvents;

export type Channels = typeof channels;
export type ChannelName<P extends Place = Place> = {
  [Name in keyof Channels]: Channels[Name]['place'] extends P ? Name : never;
}[keyof Channels];

export type Input<Name extends keyof Channels> = z.input<Channels[Name]['input']>;
export type ValidInput<Name extends keyof Channels> = z.output<Channels[Name]['input']>;
export type Result<Name extends keyof Channels> = ResultOf<Channels[Name]>;
export type JobEvent<Name extends keyof Channels> = EventOf<Channels[Name]>;
