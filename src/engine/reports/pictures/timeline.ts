import { scaleLinear, scaleUtc } from 'd3-scale';
import { area, curveStepAfter } from 'd3-shape';
import { ATTACK_TYPE_LABELS } from '../../../shared/attack-types.ts';
import { formatClock, formatCompact, formatTime } from '../../../shared/format.ts';
import type { PageElement } from '../../../shared/report.ts';
import { element } from '../element.ts';
import { PALETTE } from '../palette.ts';
import type { ReportAnalysis } from '../schema.ts';
import { heading, label, NEUTRAL, picture, round, TYPE_COLOURS, WIDTH, type Picture } from './canvas.ts';

const PLOT = { top: 28, bottom: 132 };
const MAX_COLUMNS = 180;
const LANE_HEIGHT = 13;
const DAY = 86_400;

export function timelinePicture({ timeline, findings }: ReportAnalysis): Picture | null {
  if (timeline.packets.length < 2) return null;
  const merged = Math.ceil(timeline.packets.length / MAX_COLUMNS);
  const columns = Math.ceil(timeline.packets.length / merged);
  const step = timeline.step * merged;
  const rates = (...series: number[][]): number[] => {
    const sums = new Array<number>(columns).fill(0);
    for (const counts of series) counts.forEach((count, bucket) => (sums[Math.floor(bucket / merged)] += count / step));
    return sums.slice(0, columns);
  };
  const total = rates(timeline.packets);
  const left = findings.length ? 110 : 38;
  const span = columns * step;
  const x = scaleUtc([timeline.start * 1000, (timeline.start + span) * 1000], [left, WIDTH]);
  const y = scaleLinear([0, Math.max(...total) || 1], [PLOT.bottom, PLOT.top]).nice();
  const columnX = (column: number): number => round(left + (column / columns) * (WIDTH - left));
  const band = (low: number[], high: number[], fill: string, opacity: number): PageElement => {
    const at = (values: number[], column: number): number => round(y(values[Math.min(column, columns - 1)]));
    const outline = area<number>()
      .curve(curveStepAfter)
      .x(columnX)
      .y0((column) => at(low, column))
      .y1((column) => at(high, column));
    return element('path', { d: outline([...total.keys(), columns]) ?? '', fill, 'fill-opacity': opacity });
  };

  const types = [...Map.groupBy(findings, (finding) => finding.type)];
  let floor = total.map(() => 0);
  const background = band(floor, total, NEUTRAL, 0.4);
  const layers = types.flatMap(([type, group], lane) => {
    const own = rates(...group.map((finding) => finding.series));
    // Findings can share frames, and the stack must not outgrow the traffic.
    const top = floor.map((below, column) => Math.min(total[column], below + own[column]));
    const layer = band(floor, top, TYPE_COLOURS[type], 0.9);
    floor = top;
    // A thin lane shows when it was active, even where it is too little to see in the stack.
    const laneY = PLOT.bottom + (lane + 1) * LANE_HEIGHT;
    const runs = own.map((rate, column) => (rate > 0 ? `M${columnX(column)} ${laneY}H${columnX(column + 1)}` : ''));
    return [
      layer,
      label(left - 7, laneY + 3.5, ATTACK_TYPE_LABELS[type], {
        'text-anchor': 'end',
        'font-size': 10,
        fill: PALETTE.ink,
      }),
      element('path', { d: `M${left} ${laneY}H${WIDTH}`, stroke: PALETTE.wash, 'stroke-width': 6 }),
      element('path', { d: runs.join('') || 'M0 0', stroke: TYPE_COLOURS[type], 'stroke-width': 6, fill: 'none' }),
    ];
  });

  const axis = PLOT.bottom + 19 + types.length * LANE_HEIGHT;
  const tickText = (seconds: number): string =>
    span > 2 * DAY ? formatTime(seconds).slice(0, 16) : formatClock(seconds, 'UTC', span < 6 ? 3 : 0);
  return picture(
    axis + 4,
    `Traffic over the capture (UTC)${types.length ? '. Findings are in colour, and other traffic is grey' : ''}.`,
    [
      heading(0, 'Packets per second'),
      ...y
        .ticks(3)
        .flatMap((tick) => [
          element('path', { d: `M${left} ${round(y(tick))}H${WIDTH}`, stroke: PALETTE.rule }),
          label(left - 7, y(tick) + 3.5, formatCompact(tick), { 'text-anchor': 'end', 'font-size': 10 }),
        ]),
      background,
      ...layers,
      ...x
        .ticks(6)
        .filter((tick) => x(tick) < WIDTH - 40)
        .map((tick) =>
          label(x(tick), axis, tickText(tick.getTime() / 1000), { 'text-anchor': 'middle', 'font-size': 10 }),
        ),
    ],
  );
}
