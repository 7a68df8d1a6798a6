// Times 100 epochs of GCT at the paper's size, then an epoch as the edges grow to a million.
import { startFullBackend } from '../../src/engine/model/backend.ts';
import { fit } from '../../src/engine/model/fit.ts';
import { randomGraph } from './random-graph.ts';

const PAPER = { nodes: 1547, edges: 11_683, settings: { hidden: 96, latent: 24 } };

async function measure(nodes: number, edges: number, epochs: number): Promise<void> {
  const graph = randomGraph(nodes, edges, 4, 2);
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  const { network } = await fit('gct', graph, { seed: 1, epochs, settings: PAPER.settings });
  const seconds = (performance.now() - wall) / 1000;
  const { user, system } = process.cpuUsage(cpu);
  const parameters = Object.values(network.weights).reduce((sum, values) => sum + values.length, 0);
  console.log(
    `${nodes} nodes, ${edges} edges, ${parameters} parameters, ${epochs} epochs: ${seconds.toFixed(2)} s ` +
      `(${((user + system) / 1e6).toFixed(2)} s of CPU), ${((seconds / epochs / edges) * 1e6).toFixed(2)} µs an edge and epoch, ` +
      `peak ${Math.round(process.resourceUsage().maxRSS / 1000)} MB`,
  );
}

console.log(`Backend: ${await startFullBackend()}`);
await measure(PAPER.nodes, PAPER.edges, 100);
if (process.argv.includes('--growth')) {
  for (const edges of [10_000, 100_000, 1_000_000])
    await measure(Math.round((edges * PAPER.nodes) / PAPER.edges), edges, 3);
}
