import { InputError } from '../../shared/errors.ts';
import { Frame, PACKET_LIST } from './frame.ts';
import { explainFailure, listInputs, UnusableInput, type Input } from './inputs.ts';
import { openInput, type OpenInput } from './open-input.ts';

const PROBE_BYTES = 4096;
const SKIPPED_FILES_NAMED = 5;

export interface OrderedInput extends Input {
  /** The time of its first frame; -Infinity if it has no frame or is the only input. */
  firstTime: number;
  /** A pipe stays open once it has been looked into. */
  opened?: OpenInput;
}

export interface OrderedInputs {
  inputs: OrderedInput[];
  /** A sentence on the files that were left out, if any were. */
  notes: string[];
}

/** The captures behind the paths, in the order of their first frames. */
export async function orderInputs(paths: string[], signal?: AbortSignal): Promise<OrderedInputs> {
  const skipped: string[] = [];
  const skip = (name: string, why: string): void => void skipped.push(`${name} (${why.split('. ')[0]})`);
  const listed = listInputs(paths, skip);
  if (listed.length === 1 && !listed[0].folder) return { inputs: [{ ...listed[0], firstTime: -Infinity }], notes: [] };

  const probed: Probed[] = [];
  for (const input of listed) {
    signal?.throwIfAborted();
    try {
      probed.push(await probe(input, signal));
    } catch (error) {
      // Rotation leaves an empty last file, which a wildcard then names with the others.
      if (!(error instanceof UnusableInput) || !(input.folder || input.stats?.size === 0)) throw error;
      skip(input.name, error.why);
    }
  }

  const hasCapture = probed.some(({ isList }) => !isList);
  const inputs = probed.filter(({ isList, folder, name }) => {
    const isLikelyExport = isList && folder && hasCapture;
    if (isLikelyExport) skip(name, 'it is a packet list beside captures');
    return !isLikelyExport;
  });
  const more = skipped.length - SKIPPED_FILES_NAMED;
  const named = skipped.slice(0, SKIPPED_FILES_NAMED).join('; ') + (more > 0 ? `; and ${more} more` : '');
  const notes = named ? [`Left out: ${named}.`] : [];
  if (inputs.length === 0) throw new InputError([`There is no capture in ${paths.join(', ')}.`, ...notes].join(' '));
  return { inputs: inputs.sort((first, second) => first.firstTime - second.firstTime || 0), notes };
}

type Probed = OrderedInput & { isList: boolean };

async function probe(input: Input, signal?: AbortSignal): Promise<Probed> {
  const opened = await openInput(input, { chunkBytes: input.stats ? PROBE_BYTES : 16 * PROBE_BYTES, signal });
  try {
    const frame = new Frame();
    let found = opened.records.next(frame);
    while (!found && (await opened.records.refill())) found = opened.records.next(frame);
    if (found) opened.records.unread();
    return {
      ...input,
      firstTime: found ? frame.time : -Infinity,
      isList: frame.linkType === PACKET_LIST,
      opened: input.stats ? undefined : opened,
    };
  } catch (error) {
    throw explainFailure(input.name, error);
  } finally {
    if (input.stats) opened.close();
  }
}
