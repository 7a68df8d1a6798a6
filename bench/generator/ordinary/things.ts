// Cameras, sensors and other devices that work unattended.
import {
  httpRequest,
  httpResponse,
  MQTT_PING,
  MQTT_PONG,
  mqttConnect,
  mqttConnectAck,
  mqttPublish,
  rtp,
  tlsData,
} from '../messages/internet.ts';
import { hex, join, sized16, u16 } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import type { Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';
import {
  announceService,
  announceUpnp,
  connectTo,
  every,
  joinNetwork,
  keepTime,
  keepUp,
  openTls,
  sometimes,
} from './basics.ts';

export function keepCloudAlive(network: Network, host: Host, name: string, port = 443): void {
  const { random } = network;
  const size = random.integer(24, 140);
  keepUp(
    network,
    random.pick([20, 30, 45, 60]),
    (time) => openTls(network, time, host, name, port),
    (connection) => connection.ask(tlsData(random, size)).reply(tlsData(random, size)),
  );
}

export function addCloudDevice(network: Network, name: string, oui: string, cloud: string): Host {
  const host = joinNetwork(network, network.addHost(name, oui, [80]));
  keepTime(network, host);
  keepCloudAlive(network, host, `devices.${cloud}`, network.random.pick([443, 8883]));
  every(network, network.random.between(900, 3600), (time) => {
    const name = `firmware.${cloud}`;
    connectTo(network, time, host, name, 80)
      .ask(httpRequest('GET /latest', name))
      .reply(httpResponse('200 OK', '{"update":false}'))
      .close();
  });
  return host;
}

export function addMqttSensor(network: Network, name: string, broker: Host): Host {
  const { random } = network;
  const host = joinNetwork(network, network.addHost(name, '24:0a:c4'));
  const open = (time: number): Connection =>
    new Connection(network, time, host, broker, 1883)
      .ask(mqttConnect(name, random.text(12)))
      .reply(mqttConnectAck(true));
  keepUp(network, random.pick([5, 10, 15, 30]), open, (connection) => {
    if (random.chance(0.15)) connection.ask(MQTT_PING).reply(MQTT_PONG);
    else connection.send(mqttPublish(`sensors/${name}`, `{"value":${random.between(18, 24).toFixed(1)}}`));
  });
  return host;
}

export function addCoapLight(network: Network, name: string, hub: Host): Host {
  const host = joinNetwork(network, network.addHost(name, '00:17:88'));
  const port = hub.nextPort();
  let id = network.random.integer(0, 30000);
  every(network, 20, (time) => {
    const request = join(hex('4001'), u16(++id), 0xb5, 'light');
    network.exchange(time, hub, host, 5683, request, join(hex('6045'), u16(id), hex('c0 ff'), 'on'), port);
  });
  return host;
}

export function addRecorder(network: Network, name: string): Host {
  const host = joinNetwork(network, network.addHost(name, '3c:ef:8c', [23, 80, 554, 2323, 37777]));
  keepTime(network, host);
  announceUpnp(network, host, 'Linux/3.10 UPnP/1.0 NVR/4.0', 'MediaServer');
  return host;
}

/** Streams to its recorder, and uploads a clip when something moves. */
export function addCamera(network: Network, name: string, recorder: Host, framesPerSecond: number): Host {
  const { random } = network;
  const host = joinNetwork(network, network.addHost(name, random.pick(['44:19:b6', 'ac:cc:8e']), [80, 554]));
  keepTime(network, host);
  announceService(network, host, '_rtsp._tcp');
  keepCloudAlive(network, host, 'relay.camera-cloud.example');
  sometimes(network, 300, (time) => {
    openTls(network, time, host, 'clips.camera-cloud.example')
      .ask(tlsData(random, random.size(6e4, 4e5)))
      .reply(tlsData(random, 220))
      .close();
  });
  let sequence = 0;
  const play = (time: number): Connection =>
    new Connection(network, time, recorder, host, 554)
      .ask(`PLAY rtsp://${host.address}/stream1 RTSP/1.0\r\nCSeq: 1\r\nSession: 1\r\n\r\n`)
      .reply('RTSP/1.0 200 OK\r\nCSeq: 1\r\nSession: 1\r\n\r\n');
  keepUp(network, 1 / framesPerSecond, play, (connection) =>
    connection.reply(join('$', 0, sized16(rtp(random, ++sequence, random.integer(500, 1400))))),
  );
  return host;
}

export function addTelevision(network: Network, name: string): Host {
  const { random } = network;
  const host = addCloudDevice(network, name, '8c:79:f5', 'television.example');
  announceUpnp(network, host, 'Tizen/6.0 UPnP/1.0', 'MediaRenderer');
  keepUp(
    network,
    6,
    (time) => openTls(network, time, host, 'video.films.example'),
    (connection) => connection.ask(tlsData(random, 420)).reply(tlsData(random, random.size(2e4, 9e4))),
  );
  return host;
}
