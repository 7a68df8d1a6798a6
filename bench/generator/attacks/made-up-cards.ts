// Floods from made-up cards, after macof and Yersinia.
import { Dhcp, dhcpRequest } from '../messages/names.ts';
import { EVERYONE } from '../ordinary/basics.ts';
import { zeros } from '../wire/bytes.ts';
import { Flag } from '../wire/frames.ts';
import { atRate, type Attack } from './attack.ts';

export const MADE_UP_CARDS = {
  'mac-flood': {
    kind: 'mac-flood',
    by: 'nobody',
    against: 'gateway',
    seconds: 5,
    plant(stage) {
      const { network, random, attacker } = stage;
      let from = attacker;
      atRate(stage, 600, (time) => {
        const ports = { sourcePort: random.highPort(), destinationPort: random.highPort() };
        network.segment(time, from, network.madeUpHost(), { ...ports, flags: Flag.Syn });
        from = network.madeUpHost();
      });
      return { protocol: 'tcp', victims: ['0.0.0.0/0'] };
    },
  },
  'dhcp-starvation': {
    kind: 'dhcp-starvation',
    by: 'intruder',
    against: 'gateway',
    seconds: 20,
    plant(stage) {
      const { network, random, attacker } = stage;
      atRate(stage, 20, (time) => {
        const discover = dhcpRequest(Dhcp.Discover, random.integer(1, 2 ** 31), network.madeUpHost(), 'MSFT 5.0');
        network.datagram(time, attacker.posingAs(zeros(4)), EVERYONE, 68, 67, discover);
      });
      return { protocol: 'udp', port: 67 };
    },
  },
} satisfies Record<string, Attack>;
