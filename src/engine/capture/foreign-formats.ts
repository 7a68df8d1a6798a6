export const SUMMARY_MAGIC = 'GCTSUMMARY\r\n';

const CONVERT = 'Convert it with "editcap -F pcapng IN OUT", or save it as pcapng in Wireshark';
const UNPACK = 'Unpack it and open the capture inside';
const DECOMPRESS = 'Only one layer of gzip or zstd is read: decompress it first';
const EXPORT = 'Open the capture itself, or export the packet list as CSV';

/** Signatures are Latin-1 text at an offset. */
const FORMATS: [at: number, signature: string, what: string, advice: string][] = [
  [0, 'PK\x03\x04', 'a zip archive or a spreadsheet', `${UNPACK}, or save the sheet as CSV`],
  [
    0,
    SUMMARY_MAGIC,
    'a summary, which holds no packets',
    'Give it to "gct analyze" as a plain file, not packed or through a pipe',
  ],
  [0, 'GCTCOLS1', 'a case archive, backup or model, not a capture or summary', 'Import it as a case or a model'],
  [0, '7z\xbc\xaf', 'a 7-Zip archive', UNPACK],
  [0, 'Rar!', 'a RAR archive', UNPACK],
  [257, 'ustar', 'a tar archive', UNPACK],
  [0, 'BZh', 'compressed with bzip2', DECOMPRESS],
  [0, '\xfd7zXZ', 'compressed with xz', DECOMPRESS],
  [0, '\x04\x22\x4d\x18', 'compressed with LZ4', DECOMPRESS],
  [0, '\x1f\x8b', 'compressed twice', DECOMPRESS],
  [0, '\x28\xb5\x2f\xfd', 'compressed twice', DECOMPRESS],
  [0, 'snoop\0\0\0', 'a snoop capture', CONVERT],
  [0, 'btsnoop\0', 'a Bluetooth HCI log', 'It holds no IP traffic: capture on the network side of the gateway'],
  [0, 'GMBU', 'a Microsoft Network Monitor capture', CONVERT],
  [0, 'RTSS', 'a Microsoft Network Monitor capture', CONVERT],
  [0, 'XCP\0', 'a NetXRay or Sniffer capture', CONVERT],
  [0, 'TRSNIFF data', 'a Sniffer capture', CONVERT],
  [0, '\x7fver', 'an OmniPeek capture', CONVERT],
  [0, 'ObserverPktBuffer', 'an Observer capture', CONVERT],
  [0, '\x0c\xa5', 'an nfdump flow file', 'It holds flows, not packets: open the capture that it was made from'],
  [0, 'version https://git-lfs', 'a Git LFS pointer, not the file itself', 'Fetch the file with "git lfs pull"'],
  [0, '%PDF', 'a PDF document', EXPORT],
  [0, '\x89PNG', 'a picture', EXPORT],
  [0, '\xff\xd8\xff', 'a picture', EXPORT],
  [0, '\xd0\xcf\x11\xe0', 'an Office document', 'Save the sheet as CSV'],
  [0, 'SQLite format 3', 'an SQLite database', 'If it is a Kismet log, convert it with kismetdb_to_pcap'],
  [0, '\xff\xfe\xd4\0', 'a capture that was re-encoded as text', 'Write it with "-w FILE", not with ">" in PowerShell'],
];

/** Packet over SONET, the Ethernet types, IPv4, IPv6 and metadata. */
const ERF_TYPES = [1, 2, 11, 16, 20, 22, 23, 27];

/** ERF has no signature: its first record must have a known type, and lengths that fit each other. */
function looksLikeErf(head: Buffer): boolean {
  if (head.length < 16) return false;
  const type = head[8] & 0x7f;

  const padding = head.readUInt16BE(10) - head.readUInt16BE(14);
  return ERF_TYPES.includes(type) && padding >= 16 && padding < 64;
}

/** What a file is instead of a capture and what to do with it, if its first bytes tell. */
export function describeForeignFormat(bytes: Uint8Array): string | undefined {
  const head = Buffer.from(bytes.subarray(0, 512));
  const text = head.toString('latin1');
  const known = FORMATS.find(([at, signature]) => text.startsWith(signature, at));
  if (known) return `it is ${known[2]}. ${known[3]}`;
  if (/^\s*<(!doctype html|html)/i.test(text))
    return 'it is a web page, as a failed download leaves. Download it again';
  if (/^\s*(<\?xml|\{\s*"|\[\s*\{)/.test(text)) return `it is XML or JSON text. ${EXPORT}`;
  if (head.includes(0) && looksLikeErf(head)) return `it looks like an Endace ERF capture. ${CONVERT}`;
  return undefined;
}
