// Logins to file, mail and database servers.
import { hex, join, le16, le32, u16, u32, zeros } from '../wire/bytes.ts';

/** What the client says, or null where the server speaks first, and the answer. */
type Turn = [request: Buffer | string | null, answer: Buffer | string];

function smb2(status: number, isReply: boolean, body: Buffer): Buffer {
  const header = join(hex('fe534d42 4000 0000'), le32(status), hex('0100 0100'), le32(Number(isReply)), zeros(44));
  return join(u32(header.length + body.length), header, body);
}

export const smb2Setup = (status: number, sessionFlags = 0): Buffer =>
  smb2(status, true, join(le16(9), le16(sessionFlags), zeros(5)));

const mySql = (sequence: number, body: Buffer): Buffer => join(le16(body.length), 0, sequence, body);
const postgres = (type: string, body: Buffer): Buffer => join(type, u32(4 + body.length), body);
const tds = (type: number, body: Buffer): Buffer => join(type, 1, u16(8 + body.length), hex('0000 0100'), body);

/** By port. */
export const DIALOGUES: Record<number, (isRight: boolean) => Turn[]> = {
  445: (isRight) =>
    [0xc0000016, isRight ? 0 : 0xc000006d].map((status) => [
      smb2(0, false, join(le16(25), zeros(23))),
      smb2Setup(status),
    ]),
  587: (isRight) => [
    [null, '220 mail.example ESMTP\r\n'],
    ['EHLO desk\r\n', '250-mail.example\r\n250 AUTH PLAIN\r\n'],
    ['AUTH PLAIN AGEAYg==\r\n', isRight ? '235 2.7.0 Welcome\r\n' : '535 5.7.8 No\r\n'],
  ],
  110: (isRight) => [
    [null, '+OK Ready\r\n'],
    ['USER a\r\n', '+OK\r\n'],
    ['PASS b\r\n', isRight ? '+OK Welcome\r\n' : '-ERR No\r\n'],
    ['QUIT\r\n', '+OK\r\n'],
  ],
  143: (isRight) => [
    [null, '* OK Ready\r\n'],
    ['a1 LOGIN a b\r\n', isRight ? '* CAPABILITY IMAP4rev1\r\na1 OK Welcome\r\n' : 'a1 NO Wrong\r\n'],
    ['a2 LOGOUT\r\n', '* BYE\r\na2 OK Bye\r\n'],
  ],
  3306: (isRight) => [
    [
      null,
      mySql(0, join(10, '8.0.36\0', le32(7), 'abcdefgh\0', hex('ff f7 21 0200 0000 15'), zeros(10), 'ijklmnopqrst\0')),
    ],
    [
      mySql(1, join(hex('85a20000 00000001 21'), zeros(23), 'a\0', 20, zeros(20))),
      isRight
        ? join(mySql(2, hex('0103')), mySql(3, hex('00 00 00 0200 0000')))
        : mySql(2, join(0xff, le16(1045), '#28000Access denied')),
    ],
  ],
  5432: (isRight) => [
    [join(u32(16), hex('00030000'), 'user\0a\0\0'), postgres('R', u32(3))],
    [
      postgres('p', join('b\0')),
      isRight ? postgres('R', u32(0)) : postgres('E', join('SFATAL\0VFATAL\0C28P01\0MNo\0\0')),
    ],
  ],
  1433: (isRight) => [
    [tds(0x12, hex('01 0006 0001 ff 02')), tds(4, hex('01 0006 0001 ff 02'))],
    [
      tds(0x10, join(le32(94), hex('04000074'), zeros(86))),
      tds(4, isRight ? hex('e3 0500 01 01 6d00 00') : join(0xaa, le16(14), le32(18456), 1, 14, zeros(8))),
    ],
  ],
};
