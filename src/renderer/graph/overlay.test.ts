import { expect, test } from 'vitest';
import { drawOverlay } from './overlay.ts';

const palette = { surface: '#ffffff', text: '#000000', muted: '#888888', font: 'sans-serif' };
const to = { x: 200, y: 200 };
const victim = {
  ...to,
  label: 'file-server',
  radius: 12,
  prominent: true,
  mark: { shape: 'circle', colour: '#ff0000' },
};
const SIDES = { below: [0, 1], above: [0, -1], right: [1, 0], left: [-1, 0] };

function sideOfLabel(attacks, plain = []) {
  const arrowFrom = (side, isAttack) => {
    const [x, y] = SIDES[side].map((step) => 200 + 150 * step);
    return { from: { x, y }, to, gap: 13, length: 10, width: 9, isAttack };
  };
  let at;
  const drawing = { measureText: () => ({ width: 60 }), fillText: (_, x, y) => (at = { x: x + 30, y }) };
  const context = new Proxy(drawing, { get: (own, name) => own[name] ?? (() => {}) });
  const arrows = [...attacks.map((side) => arrowFrom(side, true)), ...plain.map((side) => arrowFrom(side, false))];
  drawOverlay(context, { width: 400, height: 400 }, [victim], [], arrows, palette);
  return Object.keys(SIDES).find((side) => `${SIDES[side]}` === `${[at.x - to.x, at.y - to.y].map(Math.sign)}`);
}

test("a host's label keeps off arrowheads, those of attacks above all, and is still drawn among them", () => {
  expect(sideOfLabel([])).toBe('below');
  expect(sideOfLabel(['below'])).toBe('above');
  expect(sideOfLabel([], ['below', 'above'])).toBe('right');
  expect(sideOfLabel(['below', 'above', 'right'], ['left'])).toBe('left');
  expect(sideOfLabel(Object.keys(SIDES))).toBe('below');
});
