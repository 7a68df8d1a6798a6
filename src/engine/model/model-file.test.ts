import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { encodeColumnFile } from '../column-file.ts';
import { featureNames, readModel, shippedModelPath, writeModel } from './model-file.ts';

const path = scratchFiles()('copy.gctmodel');

async function shipped() {
  copyFileSync(shippedModelPath(), path);
  return (await readModel(path)).model;
}

test('the shipped model passes the checks that others get, and survives being written again', async () => {
  const model = await shipped();
  await writeModel(path, model);
  expect((await readModel(path)).model).toEqual(model);
});

test('a baseline of format 1 opens', async () => {
  const { model } = await readModel(join(import.meta.dirname, 'fixtures/format-1.gctmodel'));
  expect(model).toMatchObject({ name: 'building', featureSet: 'behaviour', card: { basedOn: 'default' } });
  expect(model.site.devices.flatMap(({ addresses }) => addresses)).toContain('10.20.0.15');
});

test.each([
  ['a layer too wide for memory', (model) => (model.network.settings.hidden = 1e6), /settings\.hidden/],
  ['a missing setting', (model) => delete model.network.settings.heads, /"heads" is missing/],
  ['weights of another size', (model) => (model.network.weights.decoder = new Float32Array(3)), /"decoder" do not fit/],
  ['missing weights', (model) => delete model.network.weights.expected, /"expected" do not fit/],
  ['a weight that is no number', (model) => (model.network.weights.decoder[0] = NaN), /decoder.*out of range/],
  ['a scale of zero', (model) => (model.scaler.nodes.scale[0] = 0), /scale.*out of range/],
  ['a short scaler', (model) => (model.scaler.edges.offset = new Float32Array(1)), /scaler does not fit/],
  ['other features', (model) => model.features.nodes.reverse(), /features that this release does not measure/],
  ['an unknown architecture', (model) => (model.network.architecture = 'constructor'), /architecture/],
  ['no threshold', (model) => (model.threshold = null), /threshold/],
])('a model with %s is refused by name', async (_, damage, message) => {
  const model = { ...(await shipped()), features: featureNames('behaviour') };
  damage(model);
  writeFileSync(path, Buffer.concat([...encodeColumnFile({ kind: 'model file', version: 1 }, [['model', model]])]));
  await expect(readModel(path)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('foreign, cut, altered, newer and huge files are refused', async () => {
  const bytes = readFileSync(shippedModelPath());
  const refused = async (content, message) => {
    writeFileSync(path, content);
    await expect(readModel(path)).rejects.toThrow(message);
  };
  await refused('{"weights": []}', /not a model file/);
  await refused(bytes.subarray(0, 5000), /damaged/);
  await refused(
    bytes.map((byte, at) => (at === 20_000 ? ~byte : byte)),
    /checksum/,
  );
  await refused(Buffer.concat([...encodeColumnFile({ kind: 'model file', version: 2 }, [])]), /newer release/);
  truncateSync(path, 65 * 2 ** 20);
  await expect(readModel(path)).rejects.toThrow(/64 MiB/);
});
