import type { FindingKind } from '../attack-types.ts';

/** The parties to a finding, as words that fit into a sentence. */
export interface Words {
  sender: string;
  /** The made-up sources, or one of them. */
  forged: string;
  target: string;
  /** "TCP port 554 (RTSP)", or "the service". */
  service: string;
  domain: string;
}

export interface KindAdvice {
  /** Whether the sender is cut off at once, or its owner is asked first because ordinary software can look the same. */
  stance: 'contain' | 'ask';
  steps: (words: Words) => string[];
  mistakes?: (words: Words) => string[];
}

const checkTarget = ({ target }: Words): string => `Have the owner of ${target} check that it works.`;
const limitService = ({ service }: Words): string => `Limit ${service} to known clients.`;
const followUp = ({ sender }: Words): string =>
  `Look for later connections from ${sender} to whatever answered: a scan is usually the first step.`;
const staleCaches = (): string[] => ['Do not trust address tables or logs by IP from this period: go by the MAC.'];
const changeExposedPasswords = ({ target }: Words): string =>
  `Change any password that ${target} sent unencrypted during this time.`;
const checkProcess = ({ target }: Words): string =>
  `Have operations compare the set points, outputs and program of ${target} with their known-good state.`;
const discovery: KindAdvice = {
  stance: 'ask',
  steps: (words) => ['Compare the time with the schedule of your inventory and monitoring tools.', followUp(words)],
};

export const ADVICE_BY_KIND: Record<FindingKind, KindAdvice> = {
  'syn-flood': {
    stance: 'contain',
    steps: (words) => [`${checkTarget(words)} ${limitService(words)} Turn on SYN cookies where it has them.`],
  },
  'tcp-flood': {
    stance: 'contain',
    steps: (words) => [checkTarget(words), 'Have a stateful firewall drop segments that belong to no connection.'],
  },
  'udp-flood': {
    stance: 'contain',
    steps: (words) => [checkTarget(words), `Drop UDP to ${words.target} on ports that it does not serve.`],
  },
  'icmp-flood': {
    stance: 'contain',
    steps: (words) => [checkTarget(words), `Rate-limit echo requests to ${words.target}.`],
    mistakes: () => ['Do not block all ICMP: path MTU discovery and IPv6 depend on it.'],
  },
  'arp-flood': {
    stance: 'contain',
    steps: () => [
      'Rule out a switching loop, which looks the same.',
      'Set an ARP rate limit or storm control on the access ports of this segment.',
    ],
  },
  'http-flood': {
    stance: 'contain',
    steps: (words) => [
      checkTarget(words),
      'Find the requested pages in the access log, and limit requests per client at the proxy or server.',
    ],
  },
  'mqtt-flood': {
    stance: 'contain',
    steps: ({ target }) => [
      `Check that the broker on ${target} still delivers messages, and revoke the account that the flood used.`,
      'Require authentication, and cap connections, message size and rate per client.',
    ],
  },
  'mac-flood': {
    stance: 'contain',
    steps: ({ forged }) => [
      `Find the switch port or wireless client on which the card of ${forged} was learnt, and shut it.`,
      'Release any DHCP leases that they took.',
      'Limit the MACs that an access port may learn, and turn on DHCP snooping and RA guard.',
    ],
  },
  'dhcp-starvation': {
    stance: 'contain',
    steps: () => [
      'Check the DHCP server for free addresses, and release the leases of that period.',
      'Look for a second DHCP server, which often follows. Turn on DHCP snooping with a rate limit.',
    ],
  },
  reflection: {
    stance: 'contain',
    steps: (words) => [
      `Ask the upstream provider to drop these unsolicited answers to ${words.target}: a full link cannot be cleared from this end.`,
      checkTarget(words),
    ],
  },
  'connection-exhaustion': {
    stance: 'contain',
    steps: ({ target, service }) => [
      `Close the idle connections to ${service} on ${target}, and check that new clients get in.`,
      'Shorten its idle timeout and cap connections per client.',
    ],
  },
  'port-scan': {
    stance: 'ask',
    steps: (words) => [`Close any port on ${words.target} that is open and not needed.`, followUp(words)],
  },
  'host-sweep': {
    stance: 'ask',
    steps: (words) => [`Check the patches and passwords of hosts that answered on ${words.service}.`, followUp(words)],
  },
  'ping-sweep': discovery,
  'arp-sweep': discovery,
  'os-probe': {
    stance: 'ask',
    steps: (words) => [`Check that ${words.target} is patched: the sender may now know its system.`, followUp(words)],
  },
  'web-scan': {
    stance: 'ask',
    steps: (words) => [`Find in the access log of ${words.target} which of these requests succeeded.`, followUp(words)],
  },
  'dns-tunnel': {
    stance: 'contain',
    steps: ({ domain, sender }) => [
      `Block ${domain} and every name under it at the resolver, and search its logs for other hosts that asked.`,
      `Find the process on ${sender} that made the queries, and what data it could read.`,
    ],
    mistakes: ({ domain }) => [
      'Do not block your resolver: it only relayed the queries.',
      `Do not look up ${domain} from your network: its owner sees every query.`,
    ],
  },
  'icmp-tunnel': {
    stance: 'contain',
    steps: ({ sender, target }) => [
      `Block echo requests and replies between ${sender} and ${target}.`,
      `Read the payloads in the finding's packets to learn what was carried, and find the process on ${sender}.`,
    ],
  },
  'bulk-upload': {
    stance: 'ask',
    steps: ({ sender, target }) => [
      `Find out whether ${target} is an approved backup or cloud service; if not, block it at the perimeter.`,
      `Establish what ${sender} sent. Personal or regulated data may start a reporting deadline.`,
    ],
  },
  'rogue-command': {
    stance: 'contain',
    steps: (words) => [checkProcess(words), `Allow ${words.service} on ${words.target} only from its own masters.`],
    mistakes: () => ['Do not write values back or undo a command without the operator: the process may have moved on.'],
  },
  'control-enumeration': {
    stance: 'ask',
    steps: ({ target, service, sender }) => [
      `Check whether ${sender} went on to write to ${target}.`,
      `Allow ${service} on ${target} only from its own masters.`,
    ],
  },
  'control-restart': {
    stance: 'ask',
    steps: (words) => [
      `Confirm that ${words.target} is running and reporting again, and whether maintenance was planned.`,
      checkProcess(words),
    ],
  },
  'goose-spoofing': {
    stance: 'contain',
    steps: () => [
      'Have the protection engineer check breaker positions and the event records of the subscribing relays.',
      "Compare the publisher's MAC with the substation configuration, and pin each publisher to its switch port.",
    ],
    mistakes: () => ['Do not filter GOOSE as a whole: protection trips travel on it.'],
  },
  'illegal-flags': {
    stance: 'ask',
    steps: (words) => ['Have the firewall drop TCP segments with invalid flags.', followUp(words)],
  },
  'dns-abuse': {
    stance: 'ask',
    steps: ({ sender }) => [
      `Check the DNS settings of ${sender}, and review the names and answers in the finding's packets.`,
      'Allow DNS only through your own resolvers, and zone transfers only to secondaries.',
    ],
  },
  'arp-poisoning': {
    stance: 'contain',
    steps: (words) => [
      `Then clear the ARP caches of ${words.target}, and turn on dynamic ARP inspection.`,
      changeExposedPasswords(words),
    ],
    mistakes: () => ['Do not block the addresses that it claimed: they belong to the victims.', ...staleCaches()],
  },
  'ndp-poisoning': {
    stance: 'contain',
    steps: (words) => [
      `Then clear the neighbour caches and learnt routes of ${words.target}, and turn on RA guard and ND inspection.`,
      changeExposedPasswords(words),
    ],
    mistakes: () => ['Do not block ICMPv6 as a whole: IPv6 stops without it.', ...staleCaches()],
  },
  'rogue-dhcp': {
    stance: 'contain',
    steps: () => [
      'Renew the leases of its clients, and check the gateway and DNS server that they were given.',
      'Turn on DHCP snooping, trusting only the port of the real server.',
    ],
    mistakes: () => ['Do not act before you have confirmed which of the DHCP servers is yours.'],
  },
  'name-poisoning': {
    stance: 'contain',
    steps: ({ target }) => [
      `Change the passwords of whoever was logged in on ${target}, and search for their use elsewhere.`,
      'Turn off LLMNR and NetBIOS name queries, and require SMB signing.',
    ],
    mistakes: () => ["Do not go by the sender's names: it answers to any."],
  },
  'false-redirect': {
    stance: 'contain',
    steps: (words) => [
      `Then clear the learnt routes of ${words.target}, and have it ignore ICMP redirects.`,
      changeExposedPasswords(words),
    ],
    mistakes: () => ['Do not block the source address: it belongs to the gateway.'],
  },
  'password-guessing': {
    stance: 'contain',
    steps: (words) => [
      `Search the login records of ${words.target} for a success from ${words.sender}. If there is one, treat the host as taken over.`,
      `Change weak and default passwords, and slow repeated failures. ${limitService(words)}`,
    ],
    mistakes: () => ['Do not take the end of the guessing for failure: it also stops when a password works.'],
  },
  beacon: {
    stance: 'ask',
    steps: ({ sender, target }) => [
      `Find the process on ${sender} that calls ${target}. Update checks and telemetry are regular too.`,
      `If nobody can account for it, block ${target} at the perimeter and search the logs for other callers.`,
    ],
    mistakes: ({ target }) => [`Do not visit or probe ${target} from your network: that warns its operator.`],
  },
  spreading: {
    stance: 'contain',
    steps: ({ sender }) => [
      'Check every local host that answered it for the same infection, and block these ports outbound.',
      `Reinstall or reflash ${sender} and change its passwords before it returns.`,
    ],
    mistakes: () => ['Do not just restart it: it will be infected again the same way.'],
  },
  'peer-search': {
    stance: 'ask',
    steps: ({ sender }) => [
      `Check whether ${sender} is meant to run peer-to-peer software; if not, treat it as infected.`,
    ],
    mistakes: () => ['Do not block the peers one by one: there are always more.'],
  },
  'unusual-host': {
    stance: 'ask',
    steps: ({ sender }) => [
      `Compare what the model found unusual with what ${sender} is for. If it is expected, add it to the safelist.`,
    ],
    mistakes: () => ['Do not report this as an attack yet: the traffic is unusual, but matches no known behaviour.'],
  },
  'lateral-connection': {
    stance: 'ask',
    steps: ({ target, service }) => [
      `Find in the logs of ${target} which account used ${service}, and which files or commands followed.`,
    ],
  },
  'baseline-change': {
    stance: 'ask',
    steps: () => ['Look for a change record that explains it. If there is one, renew the baseline.'],
  },
};
