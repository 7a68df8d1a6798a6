// The verdict on an analysis, in one plain sentence.
import type { Analysis, Finding, Host } from './analysis.ts';
import { isAlert, type FindingKind } from './attack-types.ts';
import { isPartlyRead } from './coverage.ts';
import { formatList, hostName, plural, safeText } from './format.ts';
import { hostsById, partiesOf, type HostsById } from './parties.ts';

export interface Headline {
  tone: 'attack' | 'clear' | 'unknown';
  sentence: string;
  /** What else must be known before the sentence is trusted. */
  detail: string;
  /** The finding that the sentence tells of. */
  finding: Finding | null;
}

/** A finding's own lists are cut short not far above this. */
const MOST_COUNTED = 200;

const DEEDS: Record<FindingKind, (source: string, target: string) => string> = {
  'syn-flood': (source, target) => `${source} flooded ${target} with SYN packets`,
  'tcp-flood': (source, target) => `${source} flooded ${target} with TCP packets`,
  'udp-flood': (source, target) => `${source} flooded ${target} with UDP packets`,
  'icmp-flood': (source, target) => `${source} flooded ${target} with ICMP packets`,
  'arp-flood': (source) => `${source} flooded the network with ARP packets`,
  'http-flood': (source, target) => `${source} flooded ${target} with HTTP requests`,
  'mqtt-flood': (source, target) => `${source} flooded ${target} with MQTT messages`,
  'mac-flood': () => 'The network was flooded with frames from made-up cards',
  'dhcp-starvation': (source, target) => `${source} flooded ${target} with DHCP requests`,
  reflection: (_source, target) => `${target} was flooded with answers that it never asked for`,
  'connection-exhaustion': (source, target) => `${source} tied up the connections of ${target}`,
  'port-scan': (source, target) => `${source} scanned the ports of ${target}`,
  'host-sweep': (source, target) => `${source} swept ${target} for open services`,
  'ping-sweep': (source, target) => `${source} swept ${target} with pings`,
  'arp-sweep': (source) => `${source} searched the network for devices with ARP`,
  'os-probe': (source, target) => `${source} probed the operating system of ${target}`,
  'web-scan': (source, target) => `${source} searched ${target} for hidden web pages`,
  'dns-tunnel': (source) => `${source} tunnelled data through DNS`,
  'icmp-tunnel': (source, target) => `${source} tunnelled data to ${target} through ICMP`,
  'bulk-upload': (source, target) => `${source} uploaded an unusual amount of data to ${target}`,
  'rogue-command': (source, target) => `${source} sent unexpected control commands to ${target}`,
  'control-enumeration': (source, target) => `${source} mapped the control functions of ${target}`,
  'control-restart': (source, target) => `${source} told ${target} to restart or stop`,
  'goose-spoofing': (source) => `${source} sent forged GOOSE messages`,
  'illegal-flags': (source, target) => `${source} sent illegal TCP flags to ${target}`,
  'dns-abuse': (source) => `${source} misused DNS`,
  'arp-poisoning': (source, target) => `${source} used forged ARP messages to intercept ${target}`,
  'ndp-poisoning': (source, target) => `${source} used forged IPv6 advertisements to intercept ${target}`,
  'rogue-dhcp': (source) => `${source} handed out addresses as a rogue DHCP server`,
  'name-poisoning': (source, target) => `${source} answered the name queries of ${target} falsely`,
  'false-redirect': (source, target) => `${source} used forged ICMP redirects to intercept ${target}`,
  'password-guessing': (source, target) => `${source} guessed passwords on ${target}`,
  beacon: (source, target) => `${source} called ${target} at regular intervals, as a bot does`,
  spreading: (source, target) => `${source} tried to spread to ${target}`,
  'peer-search': (source) => `${source} searched for peers, as a bot does`,
  'unusual-host': (source) => `${source} behaved unlike normal traffic`,
  'lateral-connection': (source, target) => `${source} made an unusual connection to ${target}`,
  'baseline-change': (source) => `${source} departed from its baseline`,
};

/** Hosts go by address: a name is the host's own claim, and could make the sentence say anything. */
function deedOf(finding: Finding, hosts: HostsById): string {
  const { senders, forged, crowds, endpoints, targets } = partiesOf(finding, hosts);
  const list = (parties: Host[], otherwise: string): string =>
    parties.length > 2 ? counted(parties) : formatList(parties.map(called)) || otherwise;
  const sources = list(senders.length ? senders : [...forged, ...crowds], 'An unknown source');
  const deed = DEEDS[finding.kind](sources, list([...endpoints, ...targets], 'the network'));
  return senders.length && forged.length ? `${deed} from forged addresses` : deed;
}

/** A range or crowd stands for many addresses, of which the finding may concern only some. */
const counted = (parties: Host[]): string =>
  parties.length > MOST_COUNTED || parties.some(({ members }) => members)
    ? 'many hosts'
    : plural(parties.length, 'host');

function called(host: Host): string {
  return host.names[0]?.source === 'settings' ? hostName(host) : safeText(host.label);
}

/** `setAside` counts the alerts that the safelist hides or the analyst has dismissed, which `findings` must not hold. */
export function headlineOf({ findings, hosts, health, capture }: Analysis, setAside = 0): Headline {
  const alerts = findings.filter(isAlert);
  const minor = findings.length - alerts.length;
  const rest = formatList(
    [
      minor > 0 && plural(minor, 'minor finding'),
      setAside > 0 && `${plural(setAside, 'alert')} set aside by your verdicts or the safelist`,
    ].filter((part) => part !== false),
  );
  const detail = [health.unanalysable, rest && `${alerts.length ? 'Also' : 'The analysis holds'} ${rest}.`]
    .filter(Boolean)
    .join(' ');

  const [finding] = alerts;
  if (finding) {
    const rank = alerts.length > 1 ? `, the worst of ${plural(alerts.length, 'alert')}` : '';
    return { tone: 'attack', sentence: `${deedOf(finding, hostsById(hosts))}${rank}.`, detail, finding };
  }
  if (health.unanalysable)
    return { tone: 'unknown', sentence: 'This capture cannot be judged.', detail, finding: null };
  const caveat = health.limits.length ? 'Capture health says what this capture cannot show.' : '';
  const scope = isPartlyRead({ health, capture }) ? 'the part of this capture that could be read' : 'this capture';
  const sentence = setAside ? 'No open alerts remain.' : `No attack was found in ${scope}.`;
  return { tone: 'clear', sentence, detail: `${detail} ${caveat}`.trim(), finding: null };
}
