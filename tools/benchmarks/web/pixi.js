// PixiJS draws the sprites with a ParticleContainer, which its guide names as the fastest way. A fixed pool of
// particles is rewritten in order, so that only their places and texture coordinates are sent.
import {Assets, Container, Particle, ParticleContainer, Rectangle, Texture, autoDetectRenderer} from 'pixi.js';
import {Actors, IMAGES, SIDE} from '/actors.js';
import {loadScene} from '/timer.js';

export async function create(canvas) {
  const scene = await loadScene();
  const actors = new Actors(scene, canvas);
  const renderer = await autoDetectRenderer({
    preference: 'webgl', canvas, width: canvas.width, height: canvas.height, antialias: false,
    background: `#${scene.background}`,
  });
  const {source} = await Assets.load('/sheet.png');
  source.scaleMode = 'nearest';
  const textures =
      Array.from({length: IMAGES}, (_, i) => new Texture({source, frame: new Rectangle(i * SIDE, 0, SIDE, SIDE)}));
  const pool = Array.from({length: actors.count}, () => new Particle({texture: textures[0], anchorX: 0.5, anchorY: 1}));
  const crowd = new ParticleContainer({particles: [...pool], dynamicProperties: {position: true, uvs: true}});
  crowd.update();
  const stage = new Container({children: [crowd]});
  renderer.render(stage);

  return {
    advance: () => actors.advance(),
    draw() {
      const inView = actors.sort();
      const {order, x, y, image} = actors;
      const shown = crowd.particleChildren;
      while (shown.length < inView) shown.push(pool[shown.length]);
      shown.length = inView;
      for (let i = 0; i < inView; ++i) {
        const particle = shown[i];
        particle.x = x[order[i]];
        particle.y = y[order[i]];
        particle.texture = textures[image[order[i]]];
      }
      renderer.render(stage);
    },
  };
}
