/** The colours of a report, which is always dark on white so that it prints. */
export const PALETTE = {
  ink: '#171a21',
  muted: '#5a6170',
  rule: '#e1e4ea',
  wash: '#f6f7f9',
  warning: '#805c00',
  warningWash: '#fdf6e3',
};

/** The colours that FIRST prescribes for each label, on black. */
export const TLP_COLOURS = {
  clear: '#ffffff',
  green: '#33ff00',
  amber: '#ffc000',
  'amber+strict': '#ffc000',
  red: '#ff2b2b',
};
