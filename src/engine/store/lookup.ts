// Findings and hosts of a case, as people name them. The newest analysis that knows the name decides.
import type { Finding } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import { formatList } from '../../shared/format.ts';
import { canonicalAddress } from '../../shared/identifiers.ts';
import { findingsOver } from '../../shared/safelist.ts';
import { hostIdAt } from '../results/host-at.ts';
import { loadOverview, loadResult } from './analyses.ts';
import { readAnalyses } from './cases.ts';
import type { Store } from './database.ts';

function theOnly<Found extends { id: string }>(found: Found[], wanted: string): Found | undefined {
  const exact = found.find(({ id }) => id === wanted);
  if (exact || found.length < 2) return exact ?? found[0];
  throw new InputError(
    `"${wanted}" fits more than one. Give one of these ids: ${formatList(
      found.map(({ id }) => id),
      10,
    )}.`,
  );
}

/** By its id, or the start of it. */
export function findFinding(store: Store, caseId: string, wanted: string): Finding {
  for (const entry of readAnalyses(store, caseId)) {
    const findings = findingsOver(loadOverview(store, caseId, entry.id));
    const found = theOnly(
      findings.filter(({ id }) => wanted && id.startsWith(wanted)),
      wanted,
    );
    if (found) return found;
  }
  throw new InputError(`This case has no finding "${wanted}". "gct case show" lists the ids.`);
}

/** By its id, or an IP or MAC address of its own. */
export function findHostId(store: Store, caseId: string, wanted: string): string {
  const address = canonicalAddress(wanted) ?? wanted;
  for (const entry of readAnalyses(store, caseId)) {
    const result = loadResult(store, caseId, entry.id);
    const owners = result.analysis.hosts.filter(
      ({ id, members, addresses, macs }) => id === address || (!members && [...addresses, ...macs].includes(address)),
    );
    const found = theOnly(owners, address);
    if (found) return found.id;
    if (result.tables.hosts.detail.some((_, row) => hostIdAt(result, row) === address)) return address;
  }
  throw new InputError(`This case has no host "${wanted}".`);
}
