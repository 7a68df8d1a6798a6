import { deviation, mean } from './metrics.ts';

/** "0.912 ± 0.020": the mean and the standard deviation, which one value does not have. */
export const withSpread = (values: number[], decimals = 3): string =>
  Number.isNaN(mean(values))
    ? 'not measurable'
    : mean(values).toFixed(decimals) + (values.length > 1 ? ` ± ${deviation(values).toFixed(decimals)}` : '');

export const signed = (text: string): string =>
  /^-?0\.0+\b/.test(text) ? text.replace('-', '') : text.replace(/^\d/, '+$&');
