/** The packets that a measure stops, in terms that every rule language is written from. Absent fields match anything. */
export interface Block {
  /** The sending cards. Where a language can match them, they stand in place of `sources`, which can be forged. */
  macs?: string[];
  sources?: string[];
  /** Set when the sender uses other addresses than its own, so that only its card identifies it. */
  forges?: boolean;
  destinations?: string[];
  protocol?: 'tcp' | 'udp' | 'icmp';
  sourcePort?: number;
  destinationPort?: number;
  synOnly?: boolean;
  /** Only DNS questions about this domain or a name under it. */
  domain?: string;
  /** Stops only what exceeds this many packets a second. */
  rate?: number;
}

export interface Family {
  version: 4 | 6;
  sources: string[];
  destinations: string[];
}

/** The block's addresses for each IP version in which it can match at all. */
export function familiesOf({ sources, destinations }: Pick<Block, 'sources' | 'destinations'>): Family[] {
  return ([4, 6] as const).flatMap((version) => {
    const ofVersion = (addresses: string[] = []): string[] =>
      addresses.filter((address) => address.includes(':') === (version === 6));
    const family = { version, sources: ofVersion(sources), destinations: ofVersion(destinations) };
    return (sources && !family.sources.length) || (destinations && !family.destinations.length) ? [] : family;
  });
}
