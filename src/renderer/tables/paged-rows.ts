import { shallowReactive, watch } from 'vue';
import type { Filtered, FilterProblem, Page } from '../../shared/queries.ts';

export const PAGE_ROWS = 100;
const KEPT_PAGES = 50;

export interface PagedRows<Row> {
  /** Null until the first answer. */
  total: number | null;
  /** Counts the lists shown, so that a table knows when to start from the top. */
  version: number;
  busy: boolean;
  problem: FilterProblem | null;
  error: unknown;
  rowAt(index: number): Row | undefined;
  /** Asks for the rows from `first` to `last`. */
  need(first: number, last: number): void;
}

type Fetch<Row> = (offset: number) => Promise<Filtered<Page<Row>>>;

/** Rows that stay in the engine. The old list stays on show until the new one has come, or while the filter is wrong. */
export function usePagedRows<Row>(key: () => string, open: () => Fetch<Row>): PagedRows<Row> {
  const pages = shallowReactive(new Map<number, Row[]>());
  let shown: Fetch<Row> | undefined;
  let newest: Fetch<Row>;
  let wanted: number[] = [];
  let fetching = false;

  const rows: PagedRows<Row> = shallowReactive({
    total: null,
    version: 0,
    busy: true,
    problem: null,
    error: null,
    rowAt: (index) => pages.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS],
    need(first, last) {
      wanted = [first, last].map((index) => Math.floor(index / PAGE_ROWS));
      void fill();
    },
  });

  async function load(fetch: Fetch<Row>, page: number): Promise<void> {
    const [outcome] = await Promise.allSettled([fetch(page * PAGE_ROWS)]);
    if (fetch !== newest && fetch !== shown) return;
    if (fetch === newest) rows.busy = false;
    if (outcome.status === 'rejected') {
      if (fetch === newest) rows.error = outcome.reason;
      if (fetch === shown) shown = undefined;
    } else if ('problem' in outcome.value) {
      rows.problem = outcome.value.problem;
    } else {
      if (fetch !== shown) {
        pages.clear();
        [shown, wanted] = [fetch, []];
        Object.assign(rows, { version: rows.version + 1, problem: null, error: null });
      }
      rows.total = outcome.value.value.total;
      pages.set(page, outcome.value.value.rows);
      if (pages.size > KEPT_PAGES) pages.delete(pages.keys().next().value!);
    }
  }

  /** One page at a time, so that dragging the scroll bar queues nothing. */
  async function fill(): Promise<void> {
    const page = wanted.find((candidate) => !pages.has(candidate));
    if (fetching || rows.busy || !shown || page === undefined) return;
    fetching = true;
    await load(shown, page);
    fetching = false;
    await fill();
  }

  watch(
    key,
    async () => {
      rows.busy = true;
      newest = open();
      await load(newest, 0);
      await fill();
    },
    { immediate: true },
  );
  return rows;
}
