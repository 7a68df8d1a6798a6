import { formatDuration, formatPercent, formatService, plural } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { Activity, spanOf } from '../activity.ts';
import { IpProtocol } from '../../decode/packet.ts';
import type { Detection, Scene } from '../detector.ts';
import { mainService, sum } from '../flows.ts';
import { isPassedOn } from '../relays.ts';

const LEAST_SHARE_REFUSED = 0.7;

/** A client that tries one page after another on a web server, and mostly in vain. */
export function* webScans(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const least = scene.thresholds.scan.webErrorsInMinute;
  const errorsOf = (flow: number): number => flows.errors[flow];
  const web = scene.flowsWhere((flow) => flows.application[flow] === Application.Http, IpProtocol.Tcp);
  for (const [link, rows] of scene.groupsOfAtLeast(least, web, (flow) => graph.flowLink[flow], errorsOf)) {
    const errors = sum(rows, errorsOf);
    const requests = sum(rows, (flow) => Math.max(flows.requests[flow], flows.errors[flow]));
    if (errors < LEAST_SHARE_REFUSED * requests) continue;
    const activity = Activity.of(graph, rows, errorsOf);
    if (activity.busiest(60) < least || isPassedOn(scene, rows, activity)) continue;
    const [source, target] = [graph.links.client[link], graph.links.server[link]];
    const service = mainService(graph, rows);
    const { start, end } = spanOf(graph, rows);
    yield {
      kind: 'web-scan',
      severity: 'medium',
      confidence: 'medium',
      sources: [source],
      targets: [target],
      flows: rows,
      service,
      selector: scene.select(rows, { bothWays: true }),
      title: `Web scan of ${scene.directory.label(target)} by ${scene.title(source)}`,
      summary: `${scene.title(source)} sent ${plural(requests, 'request')} to ${formatService(service)} on ${scene.title(target)} in ${formatDuration(end - start)}, and most failed. Tools look for hidden or vulnerable pages in this way. A client that keeps retrying a broken page looks the same.`,
      evidence: [`${formatPercent(errors / requests)} of the requests were answered with an error.`],
      impact: [`${plural(requests - errors, 'request is', 'requests are')} not seen to fail.`],
      techniques: ['T1595.003'],
    };
  }
}
