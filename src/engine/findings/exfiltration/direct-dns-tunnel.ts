import { formatCount, formatDuration, plural } from '../../../shared/format.ts';
import { spanOfRows } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy, sum } from '../flows.ts';

/** Real top-level domains are shorter, or have no digit, or begin with "xn--". */
const DATA_AS_LAST_LABEL = /\.(?!xn--)(?=[^.]*\d)[^.]{16,}$/;

/** A tunnel that talks straight to its own server needs no domain, so its data runs to the end of the name. */
export function* directDnsTunnels(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { domains, texts } = graph.traffic;
  const suspects: number[] = [];
  for (let row = 0; row < domains.count; row++) {
    const text = texts[domains.domain[row]];
    const flow = domains.firstFlow[row];
    if (
      text.length > 17 &&
      domains.queries[row] > 0 &&
      graph.flowLink[flow] >= 0 &&
      !scene.isExplained[flow] &&
      DATA_AS_LAST_LABEL.test(text)
    )
      suspects.push(row);
  }
  for (const [link, rows] of groupBy(suspects, (row) => graph.flowLink[domains.firstFlow[row]])) {
    const names = sum(rows, (row) => domains.names[row]);
    // A mistyped or misused name fails; a tunnel's server answers, unless it is gone.
    const isRefused = sum(rows, (row) => domains.failures[row]) * 2 > names;
    if (names < scene.thresholds.tunnel.dnsNames || isRefused) continue;
    const [source, target] = [graph.links.client[link], graph.links.server[link]];
    const flows = distinct(rows, (row) => domains.firstFlow[row]);
    const characters = sum(rows, (row) => domains.characters[row] + texts[domains.domain[row]].length);
    const { start, end } = spanOfRows(domains, rows);
    yield {
      kind: 'dns-tunnel',
      severity: 'high',
      confidence: 'high',
      sources: [source],
      targets: [target],
      flows,
      selector: scene.select(flows, { bothWays: true }),
      title: `DNS tunnel from ${scene.title(source)} straight to ${scene.directory.label(target)}`,
      summary: `${scene.title(source)} asked ${scene.title(target)} for ${plural(names, 'different name')} in ${formatDuration(end - start)}, and they lie under no real domain. Only a server that is part of a tunnel has a use for such names.`,
      evidence: [`The names average ${formatCount(characters / names)} characters, and end in encoded data.`],
      impact: [`The names hold ${formatCount(characters)} characters.`],
      techniques: ['T1071.004', 'T1572', 'T1048'],
    };
  }
}
