import { ATTACK_TYPE_LABELS } from '../../../shared/attack-types.ts';
import { formatCount } from '../../../shared/format.ts';
import type { PageElement } from '../../../shared/report.ts';
import { element } from '../element.ts';
import { PALETTE } from '../palette.ts';
import type { ReportAnalysis } from '../schema.ts';
import { clip } from '../strings.ts';
import { heading, label, NEUTRAL, picture, round, TYPE_COLOURS, WIDTH, type Picture } from './canvas.ts';

interface Bar {
  text: string;
  packets: number;
  colour: string;
}

const ROW = 21;
const GAP = 40;
/** Room for "Password guessing (12)" in DejaVu Sans, the widest font that a browser is likely to use. */
const NAME_WIDTH = 140;
const VALUE_WIDTH = 62;
const MIN_PROTOCOLS = 4;

export function breakdownPicture({ findings, protocols, capture }: ReportAnalysis): Picture | null {
  if (!protocols.length) return null;
  const types = [...Map.groupBy(findings, (finding) => finding.type)]
    .map(([type, group]): Bar => ({
      text: `${ATTACK_TYPE_LABELS[type]} (${formatCount(group.length)})`,
      packets: group.reduce((total, finding) => total + finding.packets, 0),
      colour: TYPE_COLOURS[type],
    }))
    .sort((first, second) => second.packets - first.packets);
  const busiest = protocols
    .slice(0, Math.max(MIN_PROTOCOLS, types.length))
    .map(({ name, packets }): Bar => ({ text: name, packets, colour: NEUTRAL }));
  const panels = [
    ...(types.length ? [{ title: 'Frames by type of finding', bars: types }] : []),
    { title: 'Frames by protocol', bars: busiest },
  ];
  const width = (WIDTH - GAP * (panels.length - 1)) / panels.length;
  const track = width - NAME_WIDTH - VALUE_WIDTH;
  const shapes = panels.flatMap(({ title, bars }, panel): PageElement[] => {
    const left = panel * (width + GAP);
    return [
      heading(left, title),
      ...bars.flatMap(({ text, packets, colour }, row) => {
        const y = 34 + row * ROW;
        const bar = (length: number, fill: string): PageElement =>
          element('rect', { x: left + NAME_WIDTH, y: y - 8, width: round(length), height: 8, rx: 2, fill });
        return [
          label(left, y, clip(text, 23), { fill: PALETTE.ink }),
          bar(track, '#eef0f4'),
          bar(Math.max(4, track * Math.min(1, packets / capture.packets)), colour),
          label(left + width, y, formatCount(packets), { 'text-anchor': 'end' }),
        ];
      }),
    ];
  });
  return picture(
    20 + ROW * Math.max(types.length, busiest.length),
    `Each bar is a share of all ${formatCount(capture.packets)} frames.`,
    shapes,
  );
}
