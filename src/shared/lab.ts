// The model lab: what an evaluation measures, and the choices that the app and the command line offer for it.

/** The eight architectures that the paper compares. */
export const PAPER_MODELS = [
  'gct',
  'gcn',
  'sparse',
  'deep',
  'lstm',
  'deep-belief',
  'adversarial',
  'contractive',
] as const;
