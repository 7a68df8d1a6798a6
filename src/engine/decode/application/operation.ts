export type Effect = 'read' | 'write' | 'restart' | 'enumerate' | 'session' | 'other';

/** What each request code of a protocol is called, grouped by what it does to the device. */
export type Operations = Partial<Record<Effect, Record<number, string>>>;
