// Phaser draws the sprites with a Blitter or with a SpriteGPULayer, which its guides name as the two fastest ways.
import * as Phaser from 'phaser';
import {Actors, IMAGES, SIDE} from '/actors.js';
import {loadScene} from '/timer.js';

// Each of these returns a function that shows the first so many of the actors' order.
function blitter(scene, frames, actors) {
  const owner = scene.add.blitter(-SIDE / 2, -SIDE, 'sheet');
  const pool = Array.from({length: actors.count}, () => owner.create(0, 0, frames[0]));
  const shown = owner.getRenderList();
  return inView => {
    const {order, x, y, image} = actors;
    while (shown.length < inView) shown.push(pool[shown.length]);
    shown.length = inView;
    for (let i = 0; i < inView; ++i) {
      const bob = shown[i];
      bob.x = x[order[i]];
      bob.y = y[order[i]];
      bob.frame = frames[image[order[i]]];
    }
  };
}

// It writes straight into the layer's buffer, which is quicker than editMember().
function layer(scene, frames, actors) {
  const [X, Y, FRAME] = [0, 4, 24];
  const owner = scene.add.spriteGPULayer('sheet', actors.count);
  for (let i = 0; i < actors.count; ++i) owner.addMember({frame: frames[i % IMAGES].name, originX: 0.5, originY: 1});
  const floats = owner.submitterNode.instanceBufferLayout.buffer.viewF32;
  const stride = owner.getDataByteSize() / 4;
  const frameNumbers = frames.map((_, i) => floats[i * stride + FRAME]);
  return inView => {
    const {order, x, y, image} = actors;
    for (let i = 0; i < inView; ++i) {
      floats[i * stride + X] = x[order[i]];
      floats[i * stride + Y] = y[order[i]];
      floats[i * stride + FRAME] = frameNumbers[image[order[i]]];
    }
    owner.memberCount = inView;
    owner.setAllSegmentsNeedUpdate();
  };
}

// The layer reads each frame's pivot from a texture, at the default precision. A GPU then rounds it to a half float,
// which moves every sprite by a pixel.
function readTexturesExactly() {
  const {prototype} = WebGLRenderingContext;
  const {shaderSource} = prototype;
  prototype.shaderSource = function(shader, text) {
    shaderSource.call(this, shader, text.replace('sampler2D uFrameDataTexture', 'highp $&'));
  };
}

export async function create(canvas, way) {
  readTexturesExactly();
  const given = await loadScene();
  const actors = new Actors(given, canvas);
  const scene = await new Promise(resolve => new Phaser.Game({
    type: Phaser.WEBGL, canvas, width: canvas.width, height: canvas.height, banner: false, audio: {noAudio: true},
    backgroundColor: `#${given.background}`, render: {antialias: false, antialiasGL: false},
    scene: {
      preload() { this.load.spritesheet('sheet', '/sheet.png', {frameWidth: SIDE, frameHeight: SIDE}); },
      create() { resolve(this); },
    },
  }));
  scene.game.loop.stop();
  const frames = Array.from({length: IMAGES}, (_, i) => scene.textures.getFrame('sheet', i));
  const show = {blitter, layer}[way](scene, frames, actors);
  return {
    advance: () => actors.advance(),
    draw() {
      show(actors.sort());
      scene.game.step(performance.now(), 1000 / 60);
    },
  };
}
