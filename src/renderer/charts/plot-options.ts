import uPlot from 'uplot';
import { formatClock, formatCompact, formatDate, formatTime, zoneOffset } from '../../shared/format.ts';
import { timeTicks } from './series.ts';

/** Pixels beside the plotted area. The lanes of findings keep the same, and need room for their labels. */
export const GUTTER = { left: 44, labelled: 148, right: 12 };
const TICK_SPACING = 110;

interface Look {
  /** From the back to the front. */
  colours: string[];
  zone: string;
  gutter: number;
}

function tickLabel(time: number, step: number, zone: string): string {
  if (step >= 86_400) return formatDate(time, zone);
  if (step >= 7200) return formatTime(time, zone).slice(5, 16);
  if (step >= 60) return formatClock(time, zone).slice(0, 5);
  return formatClock(time, zone, step >= 1 ? 0 : step >= 0.1 ? 1 : 3);
}

/** A canvas cannot read CSS variables, so the colour is taken from an element that has it. */
function resolveToken(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

export function plotOptions({ colours, zone, gutter }: Look): Omit<uPlot.Options, 'width' | 'height'> {
  const axis = { stroke: resolveToken('--text-muted'), font: '11px "Inter Variable"', ticks: { show: false }, gap: 6 };
  return {
    padding: [8, GUTTER.right, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: true, y: false, setScale: false, dist: 4 } },
    scales: { x: { time: false }, y: { range: (_plot, _min, max) => [0, (max || 1) * 1.05] } },
    axes: [
      {
        ...axis,
        size: 24,
        grid: { show: false },
        splits: (plot, _axis, start, end) =>
          timeTicks({ start, end }, plot.width / TICK_SPACING, zoneOffset(start, zone)),
        values: (plot, ticks) => {
          const step = ticks.length > 1 ? Number((ticks[1] - ticks[0]).toFixed(3)) : 1;
          const fits = (time: number): boolean => plot.valToPos(time, 'x') + gutter + 32 < plot.width;
          return ticks.map((time) => (fits(time) ? tickLabel(time, step, zone) : null));
        },
      },
      {
        ...axis,
        size: gutter,
        space: 22,
        grid: { stroke: resolveToken('--border'), width: 1 },
        values: (_plot, ticks) => ticks.map(formatCompact),
      },
    ],
    series: [
      {},
      ...colours.map((fill) => ({
        fill,
        width: 0,
        points: { show: false },
        paths: uPlot.paths.stepped!({ align: 1 }),
      })),
    ],
  };
}
