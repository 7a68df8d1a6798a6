// Networks full of ordinary traffic. The seed decides how many devices there are and how they behave.
import { announceService, joinNetwork, keepTime, registerNetbios, watchByPing } from './ordinary/basics.ts';
import {
  pollBacnet,
  pollDnp3,
  pollEthernetIp,
  pollIec104,
  pollMms,
  pollModbus,
  pollS7,
  publishGoose,
} from './ordinary/control.ts';
import { addMailRelay, addResolver } from './ordinary/name-service.ts';
import {
  addComputer,
  addFileServer,
  addPhone,
  addPrinter,
  backUp,
  makeVideoCalls,
  shareFiles,
  useAdminPage,
  useFileShare,
  useVpn,
} from './ordinary/people.ts';
import {
  addCamera,
  addCloudDevice,
  addCoapLight,
  addMqttSensor,
  addRecorder,
  addTelevision,
} from './ordinary/things.ts';
import { checkBySsh, monitor, sendSyslog, shareUpdates } from './ordinary/upkeep.ts';
import { addProxy, addWebService } from './ordinary/web-service.ts';
import { range } from './wire/bytes.ts';
import type { Host } from './wire/host.ts';
import type { Network, Plan } from './wire/network.ts';

/** The parts that a site's devices can play in an attack. */
export type Role =
  'camera' | 'recorder' | 'computer' | 'server' | 'broker' | 'master' | 'modbus' | 'dnp3' | 'iec104' | 's7' | 'relay';
export type Cast = Partial<Record<Role, Host>>;

interface Site {
  plan: (number: number) => Plan;
  populate: (network: Network) => Cast;
}

const numbered = (name: string, count: number): string[] => range(count, 1).map((number) => `${name}-${number}`);

function addBroker(network: Network, name: string): Host {
  const host = joinNetwork(network, network.addHost(name, 'b8:27:eb', [22, 80, 1883]), 'dhcpcd-9.4');
  announceService(network, host, '_mqtt._tcp');
  keepTime(network, host);
  return host;
}

function home(network: Network): Cast {
  const { random } = network;
  const broker = addBroker(network, 'home-hub');
  const server = addFileServer(network, 'family-nas');
  const recorder = addRecorder(network, 'video-recorder');
  const [camera] = numbered('camera', random.integer(1, 3)).map((name) =>
    addCamera(network, name, recorder, random.integer(1, 4)),
  );
  for (const name of numbered('plug', random.integer(2, 5))) addCloudDevice(network, name, '50:c7:bf', 'plugs.example');
  for (const name of numbered('sensor', random.integer(2, 5))) addMqttSensor(network, name, broker);
  for (const name of numbered('light', random.integer(1, 3))) addCoapLight(network, name, broker);
  for (const name of numbered('phone', random.integer(1, 3))) addPhone(network, name);
  addCloudDevice(network, 'thermostat', '18:b4:30', 'heating.example');
  if (random.chance(0.7)) addTelevision(network, 'television');
  const computer = addComputer(network, 'laptop');
  useAdminPage(network, computer, recorder);
  if (random.chance(0.4)) shareFiles(network, addComputer(network, 'games-pc', 200));
  watchByPing(network, broker, network.gateway, 30);
  return { camera, recorder, computer, server, broker };
}

function office(network: Network): Cast {
  const { random } = network;
  const server = addFileServer(network, 'files');
  const broker = addBroker(network, 'monitoring');
  const recorder = addRecorder(network, 'video-recorder');
  const camera = addCamera(network, 'entrance-camera', recorder, 3);
  const desks = numbered('desk', random.integer(6, 12)).map((name) =>
    addComputer(network, name, random.between(25, 90)),
  );
  for (const desk of desks) useFileShare(network, desk, server);
  const printers = numbered('printer', random.integer(1, 2)).map((name) => addPrinter(network, name, desks));
  for (const name of numbered('phone', random.integer(2, 4))) addPhone(network, name);
  for (const name of numbered('room-sensor', 2)) addMqttSensor(network, name, broker);
  for (const target of [network.gateway, server, recorder, ...printers]) watchByPing(network, broker, target, 30);
  backUp(network, desks[1], server);
  useVpn(network, desks[2]);
  makeVideoCalls(network, desks[3]);
  shareFiles(network, desks[4]);
  useAdminPage(network, desks[5], recorder);
  return { camera, recorder, computer: desks[0], server, broker };
}

function plant(network: Network): Cast {
  const { random } = network;
  const master = network.addHost('scada', 'f8:bc:12', [135, 445, 3389]);
  const historian = network.addHost('historian', 'f8:bc:12', [135, 445, 1433]);
  const outstation = (
    name: string,
    oui: string,
    poll: (network: Network, master: Host, outstation: Host) => void,
  ): Host => {
    const host = network.addHost(name, oui, [80]);
    poll(network, master, host);
    return host;
  };
  const period = random.pick([1, 2, 5]);
  const plcs = numbered('plc', random.integer(3, 6)).map((name) =>
    outstation(name, '00:80:f4', (...link) => pollModbus(...link, period)),
  );
  for (const plc of plcs) pollModbus(network, historian, plc, 10, false);
  const dnp3 = outstation('feeder-rtu', '00:30:a7', pollDnp3);
  const iec104 = outstation('substation-rtu', '00:30:de', pollIec104);
  const s7 = outstation('press-plc', '00:1b:1b', pollS7);
  outstation('conveyor-plc', '00:1d:9c', pollEthernetIp);
  const relays = ['BAY1', 'BAY2'].map((name) => outstation(name, '00:21:c1', pollMms));
  for (const relay of relays) publishGoose(network, relay);
  for (const host of [master, historian]) {
    registerNetbios(network, host);
    keepTime(network, host);
  }
  const server = addFileServer(network, 'project-files');
  const computer = addComputer(network, 'engineering', 150);
  useFileShare(network, computer, server);
  return { master, modbus: plcs[0], dnp3, iec104, s7, relay: relays[0], computer, server };
}

/** The sample's site: the same devices for every seed, and little bulk traffic. */
function building(network: Network): Cast {
  const master = joinNetwork(network, network.addHost('building-controller', 'f8:bc:12', [135, 445, 3389]), 'MSFT 5.0');
  const broker = addBroker(network, 'sensor-hub');
  const server = addFileServer(network, 'file-server');
  const recorder = addRecorder(network, 'video-recorder');
  const [camera] = ['lobby-camera', 'garage-camera', 'roof-camera'].map((name) =>
    addCamera(network, name, recorder, 0.5),
  );
  const plcs = ['boiler-plc', 'chiller-plc', 'power-meter'].map((name) =>
    joinNetwork(network, network.addHost(name, '00:80:f4', [80])),
  );
  plcs.forEach((plc, index) => pollModbus(network, master, plc, 5, index === 1));
  for (const name of numbered('air-handler', 2))
    pollBacnet(network, master, joinNetwork(network, network.addHost(name, '00:10:8d')));
  for (const name of ['lobby-sensor', 'office-sensor', 'garage-sensor']) addMqttSensor(network, name, broker);
  for (const name of ['lobby-lights', 'garage-lights']) addCoapLight(network, name, broker);
  addCloudDevice(network, 'thermostat', '18:b4:30', 'heating.example');
  addCloudDevice(network, 'door-lock', '50:c7:bf', 'locks.example');
  const desks = ['reception-pc', 'facilities-pc'].map((name) => addComputer(network, name, 70));
  for (const desk of desks) useFileShare(network, desk, server);
  addPrinter(network, 'printer', desks);
  addPhone(network, 'caretaker-phone', 150);
  keepTime(network, master);
  return { camera, recorder, computer: desks[0], server, broker, master, modbus: plcs[0] };
}

function campus(network: Network): Cast {
  const { random } = network;
  const resolver = addResolver(network, 'resolver');
  const server = addFileServer(network, 'files');
  const station = network.addHost('monitoring', 'f8:bc:12', [22, 443]);
  const logs = network.addHost('logs', 'f8:bc:12', [22]);
  const mailboxes = network.addHost('mailboxes', 'f8:bc:12', [22, 25, 993]);
  const desks = numbered('desk', random.integer(18, 30)).map((name) => addComputer(network, name, 900));
  const servers = [
    resolver,
    mailboxes,
    addMailRelay(network, 'mail-relay', mailboxes),
    addProxy(network, 'proxy', desks),
    ...addWebService(network, logs),
  ];
  for (const host of servers) sendSyslog(network, host, logs);
  for (const host of [station, ...servers]) keepTime(network, host);
  monitor(network, station, [...servers, logs, server, ...desks]);
  checkBySsh(network, station, mailboxes);
  shareUpdates(network, desks[1], desks);
  return { computer: desks[0], server };
}

export const SITES = {
  home: { populate: home, plan: (number) => ({ subnet: `192.168.${number}.0`, bits: 24, gatewayOui: 'a0:40:a0' }) },
  office: { populate: office, plan: (number) => ({ subnet: `10.${number}.4.0`, bits: 24, gatewayOui: '00:1b:54' }) },
  plant: { populate: plant, plan: (number) => ({ subnet: `172.20.${number}.0`, bits: 24, gatewayOui: '00:1b:1b' }) },
  building: { populate: building, plan: () => ({ subnet: '10.20.0.0', bits: 24, gatewayOui: '24:a4:3c' }) },
  campus: { populate: campus, plan: (number) => ({ subnet: `10.${number}.0.0`, bits: 24, gatewayOui: '00:1b:54' }) },
} satisfies Record<string, Site>;
export type SiteName = keyof typeof SITES;
