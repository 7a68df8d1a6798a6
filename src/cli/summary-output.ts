import type { SummaryInspection } from '../engine/jobs/read-summaries.ts';
import { formatBytes, formatList, formatNumber, plural } from '../shared/format.ts';

const SHOWN = 10;

export function summaryLines({ file, site, capture, flows, packetsLeftOut, local }: SummaryInspection): string[] {
  const names = capture.files.map(({ name }) => name);
  const flagged = local?.hosts.filter((host) => host.flagged).sort((a, b) => b.score - a.score) ?? [];
  const scores = flagged.map(({ id, score }) => `${id} (${formatNumber(score)})`);
  const findings = local?.findings ?? [];
  return [
    `A summary of ${formatBytes(file.size)}, ${site ? `from the site ${site}` : 'without a site'}`,
    `SHA-256 ${file.sha256}`,
    `Made from ${formatList(names, 3)}: ${plural(capture.packets, 'packet')}, ${formatBytes(capture.bytes)}`,
    ...(capture.firstTime ? [`${capture.firstTime} to ${capture.lastTime}`] : []),
    plural(flows, 'flow') + (packetsLeftOut > 0 ? `; it leaves out ${plural(packetsLeftOut, 'packet')}` : ''),
    `Flagged by the model at the site: ${formatList(scores, SHOWN) || 'no host'}`,
    `${plural(findings.length, 'finding')} at the site`,
    ...findings.slice(0, SHOWN).map(({ severity, title }) => `  ${severity}: ${title}`),
  ];
}
