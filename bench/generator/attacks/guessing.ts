// Password guessing, after Mirai's scanner and Hydra.
import { basicAuthorization, httpRequest, httpResponse, mqttConnect, mqttConnectAck } from '../messages/internet.ts';
import { openSsh } from '../ordinary/basics.ts';
import type { Role } from '../sites.ts';
import { hex, range } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import { spread, type Attack, type Stage } from './attack.ts';

const COMMON_PASSWORDS = [
  'admin',
  '123456',
  'password',
  'root',
  '12345',
  'default',
  'guest',
  '1234',
  'support',
  'user',
];

/** One connection's worth of guessing. */
type Guess = (stage: Stage, time: number, port: number, password: string, isRight: boolean) => void;

const connect = ({ network, attacker, victim }: Stage, time: number, port: number): Connection =>
  new Connection(network, time, attacker, victim, port);

export const guessTelnet: Guess = (stage, time, port, password, isRight) => {
  const connection = connect(stage, time, port).reply(hex('fffd01 fffd1f fffb01 fffb03')).ask(hex('fffc01 fffc1f'));
  connection.reply('\r\n(none) login: ').ask('root\r\n').reply('root\r\nPassword: ').send(`${password}\r\n`);
  if (!isRight) return void connection.wait(1).reply('\r\nLogin incorrect\r\n(none) login: ').close();
  connection.reply('\r\n\r\nBusyBox v1.19.4 built-in shell (ash)\r\n\r\n# ');
  for (const command of ['uname -m', 'cat /proc/mounts', 'ls /mnt'])
    connection.wait(0.4).ask(`${command}\r\n`).reply(`${command}\r\n# `);
  connection.close();
};

/** OpenSSH allows a few tries, each refused after two seconds. */
const guessSsh: Guess = ({ network, random, attacker, victim }, time, _port, _password, isRight) => {
  const connection = openSsh(network, time, attacker, victim, 'libssh_0.10.5');
  for (let left = isRight ? 1 : 3; left > 0; left--)
    connection
      .send(random.noise(96))
      .wait(isRight ? 0.05 : 2)
      .reply(random.noise(isRight ? 48 : 80));
  for (let left = isRight ? 40 : 0; left > 0; left--)
    connection
      .wait(0.5)
      .ask(random.noise(64))
      .reply(random.noise(random.size(64, 4000)));
  connection.close();
};

const guessFtp: Guess = (stage, time, port, password, isRight) => {
  const connection = connect(stage, time, port)
    .reply('220 (vsFTPd 3.0.3)\r\n')
    .ask('USER admin\r\n')
    .reply('331 Please specify the password.\r\n');
  connection
    .ask(`PASS ${password}\r\n`)
    .reply(isRight ? '230 Login successful.\r\n' : '530 Login incorrect.\r\n')
    .close();
};

const guessHttpBasic: Guess = (stage, time, port, password, isRight) => {
  const answer = isRight
    ? httpResponse('200 OK', 'Settings')
    : httpResponse('401 Unauthorized', '', ['WWW-Authenticate: Basic realm="admin"']);
  connect(stage, time, port)
    .ask(httpRequest('GET /admin', stage.victim.address, [basicAuthorization('admin', password)]))
    .reply(answer)
    .close('server');
};

/** A refused form comes back as 200, as it does from most sites. */
const guessHttpForm: Guess = (stage, time, port, password, isRight) => {
  const request = httpRequest(
    'POST /login',
    stage.victim.address,
    ['Content-Type: application/x-www-form-urlencoded'],
    `user=admin&password=${password}`,
  );
  const answer = isRight
    ? httpResponse('302 Found', '', ['Location: /home', 'Set-Cookie: session=1'])
    : httpResponse('200 OK', 'Wrong name or password');
  connect(stage, time, port).ask(request).reply(answer).close('server');
};

const guessMqtt: Guess = (stage, time, port, password, isRight) => {
  connect(stage, time, port)
    .ask(mqttConnect(stage.random.text(8), password))
    .reply(mqttConnectAck(isRight))
    .close('server');
};

function guessing(
  guess: Guess,
  against: Role,
  port: number,
  guesses: number,
  seconds: number,
  succeeds = false,
): Attack {
  return {
    kind: 'password-guessing',
    by: guess === guessTelnet ? 'camera' : 'intruder',
    against,
    seconds,
    plant(stage) {
      spread(stage, range(guesses), (time, index) => {
        guess(stage, time, port, COMMON_PASSWORDS[index] ?? stage.random.text(8), succeeds && index === guesses - 1);
      });
      return { protocol: 'tcp', to: stage.victim, port };
    },
  };
}

export const GUESSING = {
  'telnet-guessing': { ...guessing(guessTelnet, 'recorder', 23, 10, 40), site: 'office' },
  'telnet-break-in': guessing(guessTelnet, 'recorder', 23, 24, 50, true),
  'telnet-guessing-on-another-port': guessing(guessTelnet, 'recorder', 37777, 20, 40),
  'slow-telnet-guessing': guessing(guessTelnet, 'recorder', 23, 15, 900),
  'ssh-guessing': guessing(guessSsh, 'server', 22, 30, 60),
  'ssh-break-in': guessing(guessSsh, 'server', 22, 20, 90, true),
  'slow-ssh-guessing': guessing(guessSsh, 'server', 22, 20, 900),
  'ftp-break-in': guessing(guessFtp, 'server', 21, 60, 30, true),
  'http-guessing': guessing(guessHttpBasic, 'recorder', 80, 150, 20),
  'http-form-break-in': guessing(guessHttpForm, 'server', 80, 100, 30, true),
  'mqtt-guessing': guessing(guessMqtt, 'broker', 1883, 120, 20),
} satisfies Record<string, Attack>;
