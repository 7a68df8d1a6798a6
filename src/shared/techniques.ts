export const ATTACK_VERSION = '18.1';

const TECHNIQUE_NAMES: Record<string, string> = {
  T1018: 'Remote System Discovery',
  T1021: 'Remote Services',
  T1040: 'Network Sniffing',
  T1041: 'Exfiltration Over C2 Channel',
  T1046: 'Network Service Discovery',
  T1048: 'Exfiltration Over Alternative Protocol',
  T1071: 'Application Layer Protocol',
  'T1071.001': 'Web Protocols',
  'T1071.004': 'DNS',
  T1095: 'Non-Application Layer Protocol',
  T1110: 'Brute Force',
  'T1110.001': 'Password Guessing',
  T1210: 'Exploitation of Remote Services',
  T1498: 'Network Denial of Service',
  'T1498.001': 'Direct Network Flood',
  'T1498.002': 'Reflection Amplification',
  T1499: 'Endpoint Denial of Service',
  'T1499.001': 'OS Exhaustion Flood',
  'T1499.002': 'Service Exhaustion Flood',
  'T1499.003': 'Application Exhaustion Flood',
  T1557: 'Adversary-in-the-Middle',
  'T1557.001': 'LLMNR/NBT-NS Poisoning and SMB Relay',
  'T1557.002': 'ARP Cache Poisoning',
  'T1557.003': 'DHCP Spoofing',
  T1568: 'Dynamic Resolution',
  'T1568.002': 'Domain Generation Algorithms',
  T1571: 'Non-Standard Port',
  T1572: 'Protocol Tunneling',
  T1595: 'Active Scanning',
  'T1595.001': 'Scanning IP Blocks',
  'T1595.003': 'Wordlist Scanning',
  T0814: 'Denial of Service',
  T0816: 'Device Restart/Shutdown',
  T0830: 'Adversary-in-the-Middle',
  T0836: 'Modify Parameter',
  T0846: 'Remote System Discovery',
  T0848: 'Rogue Master',
  T0855: 'Unauthorized Command Message',
  T0856: 'Spoof Reporting Message',
  T0861: 'Point & Tag Identification',
  T0869: 'Standard Application Layer Protocol',
  T0882: 'Theft of Operational Information',
  T0886: 'Remote Services',
  T0888: 'Remote System Information Discovery',
};

export interface Technique {
  id: string;
  name: string;
  matrix: 'Enterprise' | 'ICS';
  url: string;
}

/** The MITRE ATT&CK technique with this id; one that is not listed here goes by its id. */
export const technique = (id: string): Technique => ({
  id,
  name: TECHNIQUE_NAMES[id] ?? id,
  matrix: id.startsWith('T0') ? 'ICS' : 'Enterprise',
  url: `https://attack.mitre.org/techniques/${id.replace('.', '/')}/`,
});
