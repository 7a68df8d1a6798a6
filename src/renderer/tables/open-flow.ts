import type { FlowRow } from '../../shared/queries.ts';
import { useFilterTexts } from '../explore/criteria.ts';
import { useNavigation } from '../stores/navigation.ts';

export function showPacketsOfFlow({ number }: FlowRow): void {
  useFilterTexts().texts.packets = `flow ${number}`;
  useNavigation().go('packets');
}
