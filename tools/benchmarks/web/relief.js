// Relief's side, which relief_page.cpp draws.
import {nextFrame} from '/timer.js';

export async function create(canvas, way, scene) {
  while (!window.reliefIsReady) {
    if (document.body.dataset.state == 'failed') throw new Error(document.body.innerText);
    await nextFrame();
  }
  document.getElementById('cover').hidden = true;
  window.Module._benchOpen(scene);
  return {advance: () => window.Module._benchAdvance(), draw: () => window.Module._benchDraw()};
}
