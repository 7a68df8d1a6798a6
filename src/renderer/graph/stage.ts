// Making and dropping WebGL contexts is slow, above all without a graphics card, so one scene serves every visit.
import { Scene } from './scene.ts';
import { useGraphState } from './state.ts';

let webGl: boolean | undefined;
let scene: Scene | undefined;

export const hasWebGl = (): boolean => (webGl ??= tryWebGl());

function tryWebGl(): boolean {
  const context =
    document.createElement('canvas').getContext('webgl2') ?? document.createElement('canvas').getContext('webgl');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

export function sharedScene(): Scene {
  if (scene?.isLost) {
    scene.destroy();
    scene = undefined;
  }
  return (scene ??= new Scene());
}

export function prepareGraph(): void {
  useGraphState().placer.start();
  if (hasWebGl()) sharedScene();
}
