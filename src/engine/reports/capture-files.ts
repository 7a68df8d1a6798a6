import type { CaptureFile } from '../../shared/analysis.ts';
import { SUMMARY_FORMAT } from '../../shared/summary.ts';
import { STANDARD_INPUT } from '../capture/inputs.ts';

export const isPacketList = ({ format }: CaptureFile): boolean => format.includes('packet list');

/** Whether its packets can be read again. */
export const holdsPackets = (file: CaptureFile): boolean =>
  file.path !== STANDARD_INPUT && file.format !== SUMMARY_FORMAT && !isPacketList(file);
