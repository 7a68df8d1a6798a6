import { expect, test, vi } from 'vitest';
import { computeLayout } from './layout.ts';
import { Placer } from './placer.ts';

class LayoutWorker {
  postMessage(request) {
    setTimeout(() => this.onmessage({ data: computeLayout(request) }));
  }
}
vi.stubGlobal('Worker', LayoutWorker);

const viewOf = (...ids) => ({ nodes: ids.map((id) => ({ id, host: null, parent: null })), edges: [] });

test('a graph that is asked for while another is laid out gets its own places', async () => {
  const views = [viewOf('a', 'b'), viewOf('c', 'd', 'e')];
  const placer = new Placer();
  const [first, second] = views.map((view) => placer.place(view, {}));
  expect(await second).toEqual(await new Placer().place(views[1], {}));
  expect([...(await first).keys()]).toEqual(['a', 'b']);
});

test('a graph that was laid out ahead of its view does not change the picture of the next', async () => {
  const ids = Array.from({ length: 20 }, (_, at) => `host-${at}`);
  const [preloaded, shown] = [viewOf(...ids), viewOf('more', ...ids)];
  const placer = new Placer();
  const ahead = await placer.layOut(preloaded, {});
  expect(await placer.place(shown, {})).toEqual(await new Placer().place(shown, {}));
  expect(await placer.place(preloaded, {})).toBe(ahead);
});
