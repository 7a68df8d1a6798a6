import { safeText } from '../../shared/format.ts';
import type { HostRef } from '../../shared/queries.ts';

export const KIND_LABELS: Record<HostRef['kind'], string> = {
  device: 'Local device',
  remote: 'Outside host',
  crowd: 'Crowd of sources',
  range: 'Silent addresses',
  group: 'Multicast',
};

export const refName = ({ name, label }: HostRef): string => safeText(name ?? label);

export { hostIcon } from '../ui/icons.ts';
