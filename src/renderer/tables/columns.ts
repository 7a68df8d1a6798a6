export interface Column<Sort extends string = string> {
  /** Also the name of the slot that draws its cells. */
  id: string;
  title: string;
  /** A CSS grid track. */
  width: string;
  sort?: Sort;
  /** Aligned right, and sorted from the largest. */
  numeric?: boolean;
  /** Left out of a table narrower than this many pixels. */
  from?: number;
}

export interface Order<Sort extends string> {
  sort: Sort;
  descending: boolean;
}
