import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readPackets } from '../read-packets.ts';
import { Application, identify } from './applications.ts';
import { factsOf } from './testing.ts';

const folder = join(process.env.GCT_SHARED_DIR ?? '../shared', 'data/traffic');

// The counts are those of tshark 4.0, with retransmissions dissected too.
// prettier-ignore
const CASES = [
  ['benign/plant1-modbus.pcap', 502, { 'Read input registers': 2768, 'Write multiple coils': 2115, 'Read discrete inputs': 1574, 'Read coils': 1519 }],
  ['benign/plant1-s7comm.pcap', 102, { 'Read variable': 4672, 'Write variable': 612 }],
  ['benign/plant1-ethernetip.pcap', 44818, { 'Get all attributes': 219, 'Modify tag': 1444 }],
  ['benign/ct-goose-mms.pcapng', 102, { 'Get name list': 36, 'Get data set attributes': 18, goose: 144 }],
  ['benign/ct-bacnet.pcap', 47808, { 'Read property': 31 }],
  ['benign/ndpi-teams.pcap', 443, { 'server TLS': 39 }],
  ['attacks/igbe-dnp3.pcap', 20000, { ': Read at': 4439, 'Cold restart': 11, Operate: 12, 'Disable unsolicited': 11 }],
  ['attacks/mqttset-bruteforce.pcapng', 1883, { 'login Failure': 1271 }],
  ['attacks/sanders-ftp-crack.pcap', 21, { 'login Attempt': 1406, 'login Failure': 1410 }],
  ['attacks/graphtunnel-andiodine.pcapng', 53, { 'query ': 137, 'answer ': 136 }],
];

describe.skipIf(!existsSync(folder))('public captures', () => {
  test.each(CASES)('%s says what Wireshark says', async (file, port, expected) => {
    const facts = [];
    await readPackets([join(folder, file)], (packet) => {
      const application = identify(packet);
      if (application !== Application.Unknown)
        facts.push(...factsOf(application, packet, packet.destinationPort === port));
    });
    const counts = Object.keys(expected).map((words) => [words, facts.filter((fact) => fact.includes(words)).length]);
    expect(Object.fromEntries(counts)).toEqual(expected);
  });
});
