import type { Page, PageRequest } from '../../shared/queries.ts';
import type { AnalysisResult } from '../results/tables.ts';
import type { Expression } from './filter/syntax.ts';
import { perResult, Recent } from './lookup.ts';
import type { Mask } from './mask.ts';
import { orderBy, selectRows, type SortKey } from './order.ts';
import { expressionOf, scopeOf, type Scope } from './scope.ts';

interface TableDefinition<Sort extends string, Row> {
  keys: Record<Sort, (result: AnalysisResult) => SortKey>;
  match(scope: Scope, expression: Expression): Mask;
  rowAt(scope: Scope, row: number): Row;
}

type Pager<Sort, Row> = (
  result: AnalysisResult,
  request: PageRequest & { sort: Sort; descending: boolean },
) => Page<Row>;

/** Keeps each column's order and the last few selections, so that scrolling costs only the rows shown. */
export function pagedTable<Sort extends string, Row>({
  keys,
  match,
  rowAt,
}: TableDefinition<Sort, Row>): Pager<Sort, Row> {
  const cachesOf = perResult(() => ({
    orders: new Recent<Uint32Array>(Object.keys(keys).length),
    masks: new Recent<Mask>(4),
    selections: new Recent<Uint32Array>(4),
  }));
  return (result, { criteria, sort, descending, offset, limit }) => {
    const { orders, masks, selections } = cachesOf(result);
    const scope = scopeOf(result, criteria);
    const key = JSON.stringify(criteria);
    const mask = masks.get(key, () => match(scope, expressionOf(result, criteria)));
    const selection = selections.get(sort + key, () =>
      selectRows(
        orders.get(sort, () => orderBy(keys[sort](result))),
        mask,
      ),
    );
    const total = selection.length;
    const rows = Array.from({ length: Math.min(limit, total - offset) }, (_, index) =>
      rowAt(scope, selection[descending ? total - 1 - offset - index : offset + index]),
    );
    return { rows, total };
  };
}
