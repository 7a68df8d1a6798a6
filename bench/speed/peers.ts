import type { Command } from './measure.ts';

/** Each does less than a whole analysis: nfpcapd and tshark make flows, and Suricata runs without rules. */
export const PEERS: Record<string, (capture: string) => Command> = {
  nfpcapd: (capture) => (scratch) => ['nfpcapd', '-r', capture, '-w', scratch],
  suricata: (capture) => (scratch) => [
    ...['suricata', '-r', capture, '-S', '/dev/null', '-k', 'none', '-l', scratch],
    ...['--set', 'outputs.1.eve-log.enabled=no'],
  ],
  ndpiReader: (capture) => () => ['ndpiReader', '-i', capture],
  tshark: (capture) => () => ['tshark', '-r', capture, '-n', '-q', '-z', 'conv,ip'],
};
