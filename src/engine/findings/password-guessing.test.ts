import { describe, expect, test } from 'vitest';
import { httpRequest, httpResponse } from '../../../bench/generator/messages/internet.ts';
import { DIALOGUES } from '../../../bench/generator/messages/logins.ts';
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
