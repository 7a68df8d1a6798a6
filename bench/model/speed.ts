// Times 100 epochs of GCT at the paper's size, then an epoch as the edges grow to a million.
import { joinBatches } from '../../src/engine/graph/features/batch.ts';
import { startFullBackend } from '../../src/engine/model/backend.ts';
import { fit } from '../../src/engine/model/fit.ts';
import { randomGraph } from './random-graph.ts';

const PAPER = { nodes: 1547, edges: 11_683, settings: { hidden: 96, latent: 24 } };

/** `parts` graphs side by side, as captures lie in training. */
async function measure(edges: number, epochs: number, parts = 1): Promise<void> {
  const nodesEach = Math.round((edges * PAPER.nodes) / PAPER.edges / parts);
  const graph = joinBatches(
    Array.from({ length: parts }, (_, at) => randomGraph(nodesEach, edges / parts, 4, 2, at + 1)),
  );
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  const { network } = await fit('gct', graph, { seed: 1, epochs, settings: PAPER.settings });
  const seconds = (performance.now() - wall) / 1000;
  const { user, system } = process.cpuUsage(cpu);
  const parameters = Object.values(network.weights).reduce((sum, values) => sum + values.length, 0);
  console.log(
    `${graph.nodes} nodes, ${edges} edges${parts > 1 ? ` in ${parts} graphs` : ''}, ${parameters} parameters, ${epochs} epochs: ${seconds.toFixed(2)} s ` +
      `(${((user + system) / 1e6).toFixed(2)} s of CPU), ${((seconds / epochs / edges) * 1e6).toFixed(2)} µs an edge and epoch, ` +
      `peak ${Math.round(process.resourceUsage().maxRSS / 1000)} MB`,
  );
}

console.log(`Backend: ${await startFullBackend()}`);
await measure(PAPER.edges, 100);
if (process.argv.includes('--growth')) {
  for (const edges of [10_000, 100_000, 1_000_000]) await measure(edges, 3);
  await measure(1_000_000, 3, 100);
}
