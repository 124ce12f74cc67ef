// Times one side's frames, inside its page. A side's script exports create(canvas, way, scene), which returns
// advance(frame) and draw(). Only draw() is timed. A side that works between frames also has isBusy().
export const loadScene = async () => (await fetch('/scene.json')).json();
export const nextFrame = () => new Promise(requestAnimationFrame);

export async function open(script, way, scene) {
  const canvas = document.getElementById('canvas');
  const side = await (await import(`/${script}.js`)).create(canvas, way, scene);
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  const waitForGpu = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  // The browser shows the frame before the next side has its turn.
  const settle = async () => {
    for (let frames = 0; frames < 3 || side.isBusy?.(); ++frames) await nextFrame();
    waitForGpu();
  };
  return {
    async time(frame) {
      side.advance(frame);
      const start = performance.now();
      side.draw();
      const mainThread = performance.now() - start;
      waitForGpu();
      const whole = performance.now() - start;
      await settle();
      return `${mainThread} ${whole}`;
    },
    picture() {
      side.draw();
      return canvas.toDataURL();
    },
    driver: () => gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
  };
}
