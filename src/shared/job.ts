export interface Progress {
  /** What is being done, in words for the user: "Reading packets". */
  stage: string;
  done: number;
  /** Null when the size of the work is unknown, as on standard input. */
  total: number | null;
  unit: 'bytes' | 'epochs' | 'steps';
}

/** What long work needs from whoever started it. */
export interface JobContext {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
