export const ATTACK_TYPES = [
  'dos',
  'scan',
  'exfiltration',
  'protocol-abuse',
  'mitm',
  'brute-force',
  'botnet',
  'unusual-flow',
] as const;
export type AttackType = (typeof ATTACK_TYPES)[number];

export const ATTACK_TYPE_LABELS: Record<AttackType, string> = {
  dos: 'Denial of service',
  scan: 'Scan',
  exfiltration: 'Exfiltration',
  'protocol-abuse': 'Protocol abuse',
  mitm: 'Interception',
  'brute-force': 'Password guessing',
  botnet: 'Botnet',
  'unusual-flow': 'Unusual traffic',
};

/** From least to most severe. */
export const SEVERITIES = ['info', 'low', 'medium', 'high', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const severityRank = (severity: Severity): number => SEVERITIES.indexOf(severity);

/** Findings below medium are context, and raise no alarm. */
export const isAlert = (finding: { severity: Severity }): boolean =>
  severityRank(finding.severity) >= severityRank('medium');

/** Each behaviour that a detector can name, with its attack type. */
export const FINDING_KINDS = {
  'syn-flood': 'dos',
  'tcp-flood': 'dos',
  'udp-flood': 'dos',
  'icmp-flood': 'dos',
  'arp-flood': 'dos',
  'http-flood': 'dos',
  'mqtt-flood': 'dos',
  'mac-flood': 'dos',
  'dhcp-starvation': 'dos',
  reflection: 'dos',
  'connection-exhaustion': 'dos',
  'port-scan': 'scan',
  'host-sweep': 'scan',
  'ping-sweep': 'scan',
  'arp-sweep': 'scan',
  'os-probe': 'scan',
  'web-scan': 'scan',
  'dns-tunnel': 'exfiltration',
  'icmp-tunnel': 'exfiltration',
  'bulk-upload': 'exfiltration',
  'rogue-command': 'protocol-abuse',
  'control-enumeration': 'protocol-abuse',
  'control-restart': 'protocol-abuse',
  'goose-spoofing': 'protocol-abuse',
  'illegal-flags': 'protocol-abuse',
  'dns-abuse': 'protocol-abuse',
  'arp-poisoning': 'mitm',
  'ndp-poisoning': 'mitm',
  'rogue-dhcp': 'mitm',
  'name-poisoning': 'mitm',
  'false-redirect': 'mitm',
  'password-guessing': 'brute-force',
  beacon: 'botnet',
  spreading: 'botnet',
  'peer-search': 'botnet',
  'unusual-host': 'unusual-flow',
  'lateral-connection': 'unusual-flow',
  'baseline-change': 'unusual-flow',
} as const satisfies Record<string, AttackType>;
export type FindingKind = keyof typeof FINDING_KINDS;
