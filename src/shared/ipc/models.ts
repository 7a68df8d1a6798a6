import { z } from 'zod';
import { PAPER_MODELS, STUDIES, type EpochLosses, type Evaluation, type HostPicture, type Library } from '../lab.ts';
import { asJob, inEngine } from './channel.ts';
import { fileToRead, fileToWrite } from './files.ts';

/** Never a path, which the library would also take. */
const name = z
  .string()
  .max(200)
  .regex(/^[^/\\]*$/, 'a name has no slash');
const architecture = z.enum(PAPER_MODELS);
const epochs = z.int().min(1).max(5000);

const dataSet = z.object({
  /** Null takes the verdicts in the case log. */
  labels: fileToRead.nullable(),
  splitBy: z.enum(['capture', 'network']),
  prune: z.boolean(),
});

export const modelChannels = {
  'models.list': inEngine(z.void()).returns<Library>(),
  'models.use': inEngine(name).returns(),
  'models.export': inEngine(z.object({ name, file: fileToWrite })).returns(),
  /** Gives the name that it took. */
  'models.import': inEngine(fileToRead).returns<string>(),
  'models.delete': inEngine(z.string().max(4096)).returns(),
  'models.train': asJob(
    z.object({
      name,
      captures: z.array(fileToRead).min(1).max(10_000),
      /** Null trains `architecture` from nothing. */
      from: name.nullable(),
      architecture: architecture.optional(),
      epochs,
      learningRate: z.number().positive().max(1000).optional(),
      pretrainEpochs: epochs.optional(),
      seed: z.int32().min(0),
    }),
  ).returns<{ hosts: number; threshold: number; warnings: string[] }, EpochLosses>(),
  /** How a model sees the hosts of an analysed capture. Null is paper mode. */
  'models.picture': asJob(
    z.object({ model: name.nullable(), caseId: z.uuid(), analysisId: z.uuid() }),
  ).returns<HostPicture>(),

  /** When each stored evaluation was made, the newest first. */
  'lab.list': inEngine(z.void()).returns<string[]>(),
  'lab.read': inEngine(z.iso.datetime()).returns<Evaluation>(),
  'lab.delete': inEngine(z.iso.datetime()).returns(),
  /** Gives when it was made. */
  'lab.evaluate': asJob(
    dataSet.extend({
      seeds: z.int().min(1).max(100),
      epochs,
      features: z.enum(['behaviour', 'paper']),
      architectures: z.array(architecture).min(1).max(PAPER_MODELS.length),
      studies: z.array(z.enum(STUDIES)).max(STUDIES.length),
    }),
  ).returns<string>(),
  /** Gives warnings. */
  'lab.export': asJob(dataSet.extend({ folder: fileToWrite, format: z.enum(['parquet', 'csv']) })).returns<string[]>(),
};
