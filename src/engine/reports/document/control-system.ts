import type { ControlLink } from '../../../shared/analysis.ts';
import { againstBaseline } from '../../../shared/control-load.ts';
import { formatBytes, formatCount, formatDuration, formatList, hostTitle, plural } from '../../../shared/format.ts';
import { hostsById } from '../../../shared/parties.ts';
import type { Report } from '../schema.ts';
import { naming, ranked } from './capture-sections.ts';
import { PRIORITY } from './priorities.ts';
import { lines, rows, type Block } from './tree.ts';

export function controlSystem(report: Report): Block[] {
  return report.analyses.flatMap((analysis): Block[] => {
    const links = analysis.controlLinks;
    if (!links.length) return [];
    const hosts = hostsById(analysis.hosts);
    const name = (id: string): string => (hosts.has(id) ? hostTitle(hosts.get(id)!) : 'unknown');
    const requests = (link: ControlLink, effect: string): number =>
      link.operations.reduce((total, operation) => total + (operation.effect === effect ? operation.requests : 0), 0);
    const changes = (link: ControlLink): number => requests(link, 'write') + requests(link, 'restart');
    const total = (effect: string): string =>
      plural(
        links.reduce((sum, link) => sum + requests(link, effect), 0),
        effect,
      );
    const distinct = (key: 'master' | 'outstation' | 'protocol'): string[] => [
      ...new Set(links.map((link) => link[key])),
    ];
    const overview =
      `${naming(report, analysis)}${plural(distinct('master').length, 'master')} and ${plural(distinct('outstation').length, 'outstation')} ` +
      `spoke ${formatList(distinct('protocol'))}: ${total('read')}, ${total('write')} and ${total('restart')}.`;
    const cells = links
      .toSorted((first, second) => changes(second) - changes(first))
      .map((link) => [
        name(link.master),
        name(link.outstation),
        link.protocol,
        ...['read', 'write', 'restart'].map((effect) => formatCount(requests(link, effect))),
        formatCount(link.operations.reduce((errors, operation) => errors + operation.errors, 0)),
        link.pollSeconds === null ? 'none' : formatDuration(link.pollSeconds),
        formatBytes(link.bytes),
        formatDuration(link.end - link.start),
      ]);
    const compared = links.flatMap((link) => {
      const load = againstBaseline(link);
      return load ? [[name(link.master), name(link.outstation), link.protocol, load.now, load.usual]] : [];
    });
    const comparison: Block = compared.length
      ? {
          kind: 'table',
          head: ['Master', 'Outstation', 'Protocol', 'This capture', 'Baseline'],
          widths: [0.16, 0.15, 0.11, 0.29, 0.29],
          items: ranked(rows(compared, PRIORITY.scada + 2, 0)),
        }
      : {
          kind: 'paragraphs',
          items: lines(
            ['No baseline of this network was active, so these figures are not compared with its usual ones.'],
            PRIORITY.scada + 2,
          ),
        };
    const head = [
      'Master',
      'Outstation',
      'Protocol',
      'Reads',
      'Writes',
      'Restarts',
      'Errors',
      'Polling',
      'Volume',
      'Duration',
    ];
    return [
      { kind: 'paragraphs', items: lines([overview], PRIORITY.scada) },
      {
        kind: 'table',
        head,
        widths: [0.16, 0.15, 0.11, 0.08, 0.075, 0.085, 0.065, 0.08, 0.09, 0.105],
        items: ranked(rows(cells, PRIORITY.scada + 1, 0)),
      },
      comparison,
    ];
  });
}
