import { InputError } from '../../shared/errors.ts';

/** docs/detection.md explains each. The `thresholds` of the settings file override them by these names. */
export const DEFAULT_THRESHOLDS = {
  flood: {
    crowdPacketsIn10s: 100,
    synsIn10s: 150,
    flowsIn10s: 300,
    packetsIn10s: 1000,
    streamPacketsIn10s: 30_000,
    pingsIn10s: 400,
    reflectedPacketsIn30s: 300,
    arpsInMinute: 240,
    dhcpRequestsInMinute: 120,
    cardsInMinute: 1000,
  },
  serviceFlood: {
    httpRequestsIn10s: 500,
    outwardHttpConnectionsIn10s: 100,
    mqttMessagesIn10s: 2000,
    mqttBytesIn10s: 5_000_000,
    otherRequestsIn10s: 3000,
    controlRequestsIn10s: 500,
    connectionsIn10s: 400,
    idleConnections: 100,
    idleHttpConnections: 40,
  },
  scan: {
    tcpPorts: 12,
    udpPorts: 25,
    localHosts: 16,
    remoteHosts: 50,
    remoteLoginHosts: 12,
    pingedHosts: 12,
    arpTargets: 32,
    illegalPackets: 10,
    protocols: 20,
    webErrorsInMinute: 150,
  },
  guessing: { failures: 5, unansweredAttempts: 20, encryptedConnections: 6, hosts: 20 },
  tunnel: { dnsNames: 25, dnsCharacters: 1000, pingPayloads: 20 },
  upload: { bytes: 20_000_000, ratio: 20 },
  botnet: {
    beacons: 12,
    jitter: 0.35,
    spreadHosts: 25,
    peers: 50,
    failedDomains: 60,
    repeatedQueries: 600,
    channelSeconds: 180,
  },
  poisoning: { claims: 3, names: 3 },
  control: { restarts: 3, units: 8, functions: 14, errors: 30, writes: 150, devices: 5 },
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;
export type ThresholdOverrides = Record<string, Record<string, number>>;

export function thresholdsWith(overrides: ThresholdOverrides = {}): Thresholds {
  const thresholds = structuredClone(DEFAULT_THRESHOLDS);
  const groups: ThresholdOverrides = thresholds;
  for (const [group, values] of Object.entries(overrides)) {
    if (!Object.hasOwn(groups, group)) throw unknownName(`thresholds.${group}`, groups);
    for (const [name, value] of Object.entries(values)) {
      if (!Object.hasOwn(groups[group], name)) throw unknownName(`thresholds.${group}.${name}`, groups[group]);
      if (!(value > 0)) throw new InputError(`The setting thresholds.${group}.${name} must be above 0.`);
      groups[group][name] = value;
    }
  }
  return thresholds;
}

const unknownName = (path: string, known: object): InputError =>
  new InputError(`The setting ${path} is unknown. The names there are: ${Object.keys(known).join(', ')}.`);
