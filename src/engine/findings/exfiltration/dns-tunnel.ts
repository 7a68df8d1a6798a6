import { formatBytes, formatCount, formatDuration, formatPercent, plural, safeText } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { rowsOf } from '../../graph/groups.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { domainsOver, lookupsWhere, PRIVATE_DOMAIN } from '../lookups.ts';
import { distinct, sum } from '../flows.ts';

/** Base32, the usual encoding, carries five bits a character. */
const BYTES_PER_CHARACTER = 5 / 8;
/** In characters before the domain. */
const FULL_NAME = 100;
const LEAST_SENDERS = 10;

export function* dnsTunnels(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { domains } = graph.traffic;
  const { dnsNames, dnsCharacters } = scene.thresholds.tunnel;
  let usedNames: Map<string, number> | undefined;
  for (const lookups of lookupsWhere(scene, (row) => domains.names[row] * 4 >= dnsNames)) {
    const total = (column: Uint32Array | Float64Array): number => sum(lookups.rows, (row) => column[row]);
    const [names, characters, queries] = [total(domains.names), total(domains.characters), total(domains.queries)];
    const length = characters / names;
    // A few names that are nearly full carry as much as many short ones, and a tunnel may poll with one name between them.
    const isPlenty = names >= dnsNames || (length >= FULL_NAME && names * 3 >= dnsNames);
    const isCached = names * 5 < queries && length < FULL_NAME / 2;
    if (!isPlenty || isCached || characters < dnsCharacters || lookups.domain.endsWith('.arpa')) continue;
    const rareShare = total(domains.rareTypes) / queries;
    const isLong = length >= 40 || total(domains.longNames) >= Math.max(dnsNames, names / 2);
    const isMany = length >= 12 && names >= 8 * dnsNames;
    if (!isLong && !isMany && rareShare < 0.5) continue;
    // Search lists make many short names under a domain of the site's own, and a mail server looks senders up in block lists.
    const isMostlyRefused = total(domains.failures) * 2 > total(domains.answers);
    if (!isLong && isMostlyRefused && (PRIVATE_DOMAIN.test(lookups.domain) || scene.once(receivesMail, lookups.client)))
      continue;
    usedNames ??= namesThatLedToServers(graph);
    if ((usedNames.get(lookups.domain) ?? 0) * 8 >= names) continue;
    // A long day's browsing also gathers long names under one cloud's domain, but slowly.
    const { start, end } = spanOf(graph, lookups.flows);
    const isSparse = rareShare < 0.5 && length < 60 && names < 8 * dnsNames && (end - start) / names > 60;
    if (isSparse) continue;

    const domain = safeText(lookups.domain);
    const answered = total(domains.answers) - total(domains.failures);
    yield {
      kind: 'dns-tunnel',
      severity: 'high',
      confidence: length >= 60 || rareShare >= 0.5 ? 'high' : 'medium',
      sources: [lookups.client],
      targets: lookups.servers,
      flows: lookups.flows,
      domain: lookups.domain,
      selector: scene.select(lookups.flows, { bothWays: true, domain: lookups.domain }),
      title: `DNS tunnel from ${scene.title(lookups.client)} through ${domain}`,
      summary: `${scene.title(lookups.client)} asked ${scene.list(lookups.servers)} for ${plural(names, 'different name')} under ${domain} in ${formatDuration(end - start)}. Names like these carry data to whoever runs that domain's name server; a resolver on the way only passes them on.`,
      evidence: [
        `${formatPercent(Math.min(1, names / queries))} of ${plural(queries, 'query', 'queries')} were for a new name, so caching had no part in them.`,
        `The names average ${formatCount(length)} characters before the domain.`,
        ...(rareShare >= 0.2
          ? [
              `${formatPercent(rareShare)} of the queries ask for record types such as TXT, NULL or MX, whose answers can carry data back.`,
            ]
          : []),
        'Few or none of the answers led to a connection, as ordinary look-ups do. Some security products query reputation lists in the same way.',
      ],
      impact: [
        `The names hold ${formatCount(characters)} characters: about ${formatBytes(characters * BYTES_PER_CHARACTER)} of data if they are base32.`,
        answered > 0
          ? `${plural(answered, 'query was', 'queries were')} answered, so the channel was open.`
          : 'No successful answer is in the capture, but a query delivers its data without one.',
      ],
      techniques: ['T1071.004', 'T1572', 'T1048'],
    };
  }
}

function receivesMail({ graph }: Scene, host: number): boolean {
  const { application } = graph.traffic.flows;
  const mail = rowsOf(graph.flowsOfServer, host).filter((flow) => application[flow] === Application.Smtp);
  return distinct(mail, (flow) => graph.flowClient[flow]).length >= LEAST_SENDERS;
}

/** For each domain, how many names under it resolved to an address that was then used, as a content network's do. */
function namesThatLedToServers({ traffic, hosts }: DeviceGraph): Map<string, number> {
  const used = new Set<number>();
  for (let row = 0; row < traffic.names.count; row++) {
    if (hosts.ofAddress[traffic.addresses.find(traffic.namedAddresses.keys, row * 4)] >= 0)
      used.add(traffic.names.text[row]);
  }
  const counts = new Map<string, number>();
  for (const text of used) {
    const name = traffic.texts[text];
    for (const domain of domainsOver(name)) if (domain !== name) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  return counts;
}
