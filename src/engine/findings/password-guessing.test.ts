import { describe, expect, test } from 'vitest';
import { httpRequest, httpResponse } from '../../../bench/generator/messages/internet.ts';
import { DIALOGUES } from '../../../bench/generator/messages/logins.ts';
import { openSsh } from '../../../bench/generator/ordinary/basics.ts';
import { alertsOf, analysePlanted } from './testing/planted.ts';

const GUESSING = ['password-guessing by a'];

describe.each(Object.keys(DIALOGUES).map(Number))('logins on port %i', (port) => {
  const logsIn =
    (count, gap, isRight) =>
    ({ a, b, times, connect }) => {
      times(count, gap, (time, index) => {
        const connection = connect(time, a, b, port);
        for (const [request, answer] of DIALOGUES[port](isRight(index)))
          (request ? connection.ask(request) : connection).reply(answer);
        connection.close();
      });
      return count * gap + 10;
    };

  test('are guessing when many are refused, and the one that is not is told', async () => {
    const refused = await analysePlanted(logsIn(40, 2, () => false));
    expect(refused.findings).toMatchObject([{ kind: 'password-guessing', severity: 'medium', service: { port } }]);
    const { findings } = await analysePlanted(logsIn(40, 2, (index) => index === 39));
    expect(findings).toMatchObject([
      { severity: 'critical', evidence: [expect.stringMatching(/^40 login .* refuse 39\./), expect.anything()] },
    ]);
  });

  test('are not when they succeed, follow a few tries, or come slowly with an outdated password', async () => {
    for (const plant of [
      logsIn(60, 1, () => true),
      logsIn(13, 0.5, (index) => index === 12),
      logsIn(60, 120, () => false),
    ])
      expect(await alertsOf(plant)).toEqual([]);
  });
});

test.each([
  ['a login page', '/login.php?user=a&password=', httpResponse('200 OK'), GUESSING],
  ['another page that refuses it', '/api?user=a&pwd=', httpResponse('403 Forbidden'), GUESSING],
  ['a camera that is polled', '/snapshot.cgi?user=a&pwd=', httpResponse('200 OK'), []],
  ['a camera that wants a header too', '/now.jpg?pwd=', httpResponse('401 No', '', ['WWW-Authenticate: Digest']), []],
  ['a word that only ends like it', '/login?bypass=', httpResponse('403 Forbidden'), []],
])('a password in the query of %s', async (_name, path, answer, expected) => {
  const plant = ({ a, b, times, connect }) =>
    times(40, 1, (time, index) =>
      connect(time, a, b, 80)
        .ask(httpRequest(`GET ${path}${index}`, b.address))
        .reply(answer)
        .close(),
    );
  expect(await alertsOf(plant)).toEqual(expected);
});

describe('short SSH connections every half minute', () => {
  // The generator's request for the login service has 64 bytes, so 48 accept a login.
  const logsIn =
    (isRight) =>
    ({ network, random, a, b, times }) =>
      times(24, 30, (time, index) =>
        openSsh(network, time, a, b)
          .ask(random.noise(96))
          .wait(2)
          .reply(random.noise(isRight(index) ? 48 : 80))
          .close(),
      );

  test('are a script when the logins are accepted', async () => {
    expect(await alertsOf(logsIn(() => true))).toEqual([]);
  });

  test("hide no guessing among them, and the script's next login is no break-in", async () => {
    const { findings } = await analysePlanted(logsIn((index) => index < 3 || index === 23));
    expect(findings).toMatchObject([{ kind: 'password-guessing', severity: 'medium' }]);
  });

  test('are guessing when they are not, and a last one that is accepted is told, however short', async () => {
    expect((await analysePlanted(logsIn(() => false))).findings).toMatchObject([{ severity: 'medium' }]);
    const { findings } = await analysePlanted(logsIn((index) => index === 23));
    expect(findings).toMatchObject([{ severity: 'high', title: expect.stringContaining('succeeded') }]);
  });
});

test.each([
  ['refused', '401 Unauthorized', GUESSING],
  ['accepted', '200 OK', []],
])("logins to a camera's stream that are %s", async (_name, status, expected) => {
  const request = (header) => `DESCRIBE rtsp://camera/live RTSP/1.0\r\nCSeq: 2\r\n${header}\r\n`;
  const plant = ({ a, b, times, connect }) =>
    times(40, 1, (time) =>
      connect(time, a, b, 554)
        .ask(request(''))
        .reply('RTSP/1.0 401 Unauthorized\r\n\r\n')
        .ask(request('Authorization: Basic YTpi\r\n'))
        .reply(`RTSP/1.0 ${status}\r\n\r\n`)
        .close(),
    );
  expect(await alertsOf(plant)).toEqual(expected);
});
