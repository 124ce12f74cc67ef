// Spark draws the splats with no MSAA, as its guide advises. It sorts in a worker and shows the new order a frame or
// more later. That sort is not in its times.
import {SparkRenderer, SplatMesh} from '@sparkjsdev/spark';
import * as THREE from 'three';
import {loadScene} from '/timer.js';

const FLOATS_PER_SPLAT = 14;

export async function create(canvas) {
  const numbers = new Float32Array(await (await fetch('/splats.bin')).arrayBuffer());
  const renderer = new THREE.WebGLRenderer({canvas, antialias: false});
  renderer.setClearColor(`#${(await loadScene()).background}`);
  // These settings are the way that Relief draws a set which was trained without anti-aliasing.
  const spark = new SparkRenderer({renderer, sortRadial: false, preBlurAmount: 0.3, blurAmount: 0});
  const mesh = new SplatMesh({
    constructSplats(splats) {
      for (let at = 0; at < numbers.length; at += FLOATS_PER_SPLAT) {
        splats.pushSplat(new THREE.Vector3().fromArray(numbers, at), new THREE.Vector3().fromArray(numbers, at + 3),
                         new THREE.Quaternion().fromArray(numbers, at + 6).normalize(), numbers[at + 13],
                         new THREE.Color().fromArray(numbers, at + 10));
      }
    },
  });
  await mesh.initialized;
  const scene = new THREE.Scene().add(spark, mesh);
  const {width, height} = canvas;
  const camera = new THREE.OrthographicCamera(-width / 2, width / 2, height / 2, -height / 2, 1, 100);
  camera.up.set(0, 0, 1);
  return {
    advance({origin, axis, pixelsPerUnit}) {
      camera.zoom = pixelsPerUnit;
      camera.updateProjectionMatrix();
      camera.position.fromArray(origin).addScaledVector(new THREE.Vector3(...axis), -20);
      camera.lookAt(...origin);
    },
    draw: () => renderer.render(scene, camera),
    isBusy: () => spark.sorting,
  };
}
