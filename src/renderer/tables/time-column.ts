import { formatClock, formatDate, formatTime } from '../../shared/format.ts';
import { spanOf } from '../charts/series.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';

/** Times in a table, with the date only where the capture runs past midnight. */
export function useTimeColumn(decimals: number): { width: string; format: (time: number) => string } {
  const preferences = usePreferences();
  const { start, end } = spanOf(useWorkspace().analysis!.timeline);
  const withDate = formatDate(start, preferences.zone) !== formatDate(end, preferences.zone);
  return {
    width: `${(withDate ? 170 : 84) + decimals * 8}px`,
    format: (time) => (withDate ? formatTime : formatClock)(time, preferences.zone, decimals),
  };
}
