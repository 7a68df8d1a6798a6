import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { openResult, relocate, saveSelection } from '../../../engine/jobs/explore.ts';
import { CaptureMissingError, listPackets, readPacketDetail } from '../../../engine/jobs/packets.ts';
import { compareAnalyses } from '../../../engine/queries/compare.ts';
import { catchProblem } from '../../../engine/queries/filter/syntax.ts';
import type { PacketTest } from '../../../engine/queries/flow-packets.ts';
import { flowPage } from '../../../engine/queries/flow-table.ts';
import { visibleGraph } from '../../../engine/queries/graph/visible-graph.ts';
import { hostProfile } from '../../../engine/queries/host-profile.ts';
import { hostPage } from '../../../engine/queries/host-table.ts';
import { packetTest } from '../../../engine/queries/match-packets.ts';
import { readPreferences } from '../../../engine/store/preferences.ts';
import type { exploreChannels } from '../../../shared/ipc/explore.ts';
import type { Handlers } from '../types.ts';

/** The packet list on show. A search through a large file must not outlive it. */
let listing: { key: string; matches: PacketTest; controller: AbortController } | undefined;

export const exploreHandlers: Handlers<typeof exploreChannels, 'engine'> = {
  async 'explore.prepare'({ criteria, ...reference }) {
    const result = await openResult(reference);
    const page = { criteria, descending: false, offset: 0, limit: 1 };
    // A request that the user is waiting for gets its turn between the steps.
    await setImmediate();
    hostPage(result, { ...page, sort: 'score' });
    await setImmediate();
    flowPage(result, { ...page, sort: 'start' });
    await import('../../../engine/jobs/preview-report.ts');
  },
  'explore.hosts': (request) => catchProblem(async () => hostPage(await openResult(request), request)),
  'explore.flows': (request) => catchProblem(async () => flowPage(await openResult(request), request)),
  'explore.graph': (request) => catchProblem(async () => visibleGraph(await openResult(request), request)),
  'explore.host': async (request) => hostProfile(await openResult(request), request.id, request.criteria),
  'explore.compare': async ({ before, after }) => compareAnalyses(await openResult(before), await openResult(after)),
  async 'explore.locate'(address) {
    const { geoIpFile } = (await readPreferences()).settings;
    return geoIpFile === null ? null : (await import('../../../engine/queries/locate.ts')).locate(geoIpFile, address);
  },
  async 'packets.list'({ criteria, after, limit, ...reference }) {
    const result = await openResult(reference);
    const key = JSON.stringify([reference, criteria]);
    try {
      return await catchProblem(() => {
        if (listing?.key !== key) {
          const matches = packetTest(result, criteria, 'packets');
          listing?.controller.abort();
          listing = { key, matches, controller: new AbortController() };
        }
        const request = { matches: listing.matches, after, limit, window: criteria.window };
        return listPackets(result.analysis.capture.files, request, { signal: listing.controller.signal });
      });
    } catch (error) {
      if (!(error instanceof CaptureMissingError) || error.file.path === '-') throw error;
      return { missing: { name: error.file.name, sha256: error.file.sha256, message: error.message } };
    }
  },
  'packets.detail': async (request) =>
    readPacketDetail((await openResult(request)).analysis.capture.files, request.number),
  'packets.relocate': ({ sha256, file, ...reference }) => relocate(reference, sha256, file),
  async 'packets.stage'(selection) {
    const path = join(await mkdtemp(join(tmpdir(), 'packets-')), 'selection.pcapng');
    await saveSelection(selection, path);
    return path;
  },
};
