import { expect, it } from 'vitest';
import { ATTACK_TYPE_COLOURS } from './colours.ts';

/** Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB. */
const VISIONS = {
  normal: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  protanopia: [
    [0.152286, 1.052583, -0.204868],
    [0.114503, 0.786281, 0.099216],
    [-0.003882, -0.048116, 1.051998],
  ],
  deuteranopia: [
    [0.367322, 0.860646, -0.227968],
    [0.280085, 0.672501, 0.047413],
    [-0.01182, 0.04294, 0.968881],
  ],
  tritanopia: [
    [1.255528, -0.076749, -0.178779],
    [-0.078411, 0.930809, 0.147602],
    [0.004733, 0.691367, 0.3039],
  ],
};
const TO_CONES = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const TO_OKLAB = [
  [0.2104542553, 0.793617785, -0.0040720468],
  [1.9779984951, -2.428592205, 0.4505937099],
  [0.0259040371, 0.7827717662, -0.808675766],
];
/** About four times the smallest difference that the eye notices in Oklab. */
const LEAST_DISTANCE = 0.08;

const times = (matrix, vector) =>
  matrix.map((row) => row.reduce((sum, value, index) => sum + value * vector[index], 0));

function seen(hex, vision) {
  const encoded = hex.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255);
  const linear = encoded.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  const simulated = times(vision, linear).map((value) => Math.min(Math.max(value, 0), 1));
  return times(TO_OKLAB, times(TO_CONES, simulated).map(Math.cbrt));
}

it.each(['light', 'dark'])('tells every two attack types apart in the %s theme, for colour-blind eyes too', (theme) => {
  const colours = Object.entries(ATTACK_TYPE_COLOURS[theme]);
  const alike = Object.entries(VISIONS).flatMap(([name, vision]) =>
    colours.flatMap(([type, colour], index) =>
      colours.slice(index + 1).flatMap(([other, otherColour]) => {
        const distance = Math.hypot(
          ...seen(colour, vision).map((value, axis) => value - seen(otherColour, vision)[axis]),
        );
        return distance < LEAST_DISTANCE ? [`${name}: ${type} and ${other} at ${distance.toFixed(3)}`] : [];
      }),
    ),
  );
  expect(alike).toEqual([]);
});
