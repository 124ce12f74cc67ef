// three.js draws the town with its cheapest lit material, and one shadow map that is fitted to the view. The boxes
// are one InstancedMesh, or are merged by squares of the town so that it can cull them.
import * as THREE from 'three';
import {mergeGeometries} from 'three/addons/utils/BufferGeometryUtils.js';
import {loadScene} from '/timer.js';

const SQUARE = 8;
const TALLEST = 2.5;
const vector = numbers => new THREE.Vector3(...numbers);
const colorOf = text => new THREE.Color(`#${text}`);

function placement([low, high]) {
  return new THREE.Matrix4().compose(vector(low).lerp(vector(high), 0.5), new THREE.Quaternion(),
                                     vector(high).sub(vector(low)));
}

function instanced(boxes) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshLambertMaterial(), boxes.length);
  boxes.forEach((box, i) => {
    mesh.setMatrixAt(i, placement(box));
    mesh.setColorAt(i, colorOf(box[2]));
  });
  mesh.frustumCulled = false;
  return [mesh];
}

function merged(boxes) {
  const material = new THREE.MeshLambertMaterial({vertexColors: true});
  const squares = Map.groupBy(boxes, ([[x, y]]) => `${Math.floor(x / SQUARE)} ${Math.floor(y / SQUARE)}`);
  const geometryOf = box => {
    const geometry = new THREE.BoxGeometry().applyMatrix4(placement(box)).deleteAttribute('uv');
    const colors = Array(geometry.attributes.position.count).fill(colorOf(box[2]).toArray()).flat();
    return geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  };
  return [...squares.values()].map(square => new THREE.Mesh(mergeGeometries(square.map(geometryOf)), material));
}

// Fits the sun's map round the part of the town that the camera sees.
function fitShadow(sun, camera, direction) {
  const axis = camera.getWorldDirection(new THREE.Vector3());
  const shadow = sun.shadow.camera;
  sun.target.position.copy(camera.position).addScaledVector(axis, -camera.position.z / axis.z);
  sun.position.copy(sun.target.position).addScaledVector(direction, -50);
  shadow.position.copy(sun.position);
  shadow.lookAt(sun.target.position);
  shadow.updateMatrixWorld();
  const box = new THREE.Box3();
  for (let i = 0; i < 8; ++i) {
    const corner = new THREE.Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0).unproject(camera);
    box.expandByPoint(shadow.worldToLocal(corner.addScaledVector(axis, ((i & 4 ? TALLEST : 0) - corner.z) / axis.z)));
  }
  Object.assign(shadow, {left: box.min.x, right: box.max.x, bottom: box.min.y, top: box.max.y,
                         near: -box.max.z - 2 * TALLEST, far: -box.min.z});
  shadow.updateProjectionMatrix();
}

export async function create(canvas, way) {
  const town = await loadScene();
  THREE.Object3D.DEFAULT_UP.set(0, 0, 1);
  const renderer = new THREE.WebGLRenderer({canvas, antialias: false});
  renderer.shadowMap.enabled = true;
  const scene = new THREE.Scene();
  const sun = new THREE.DirectionalLight(colorOf(town.sun[1]), town.sun[2] * Math.PI);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.02;
  scene.add(sun, sun.target, new THREE.AmbientLight(colorOf(town.ambient), Math.PI));
  const add = (meshes, casts) => {
    for (const mesh of meshes) scene.add(Object.assign(mesh, {castShadow: casts, receiveShadow: true, matrixAutoUpdate: false}));
    return meshes[0];
  };
  add({instanced, merged}[way](town.still), true);
  add(merged([town.floor]), false).renderOrder = 1;  // The boxes then hide much of it before it is shaded.

  const [width, height] = town.size.map(pixels => pixels / town.pixelsPerUnit / 2);
  const camera = new THREE.OrthographicCamera(-width, width, height, -height, 1, 100);
  let frame, walkers;
  return {
    advance(next) {
      frame = next;
      walkers ??= add(instanced(frame.moving), true);
    },
    draw() {
      frame.moving.forEach((box, i) => walkers.setMatrixAt(i, placement(box)));
      walkers.instanceMatrix.needsUpdate = true;
      camera.position.copy(vector(frame.origin)).addScaledVector(vector(frame.axis), -50);
      camera.lookAt(vector(frame.origin));
      camera.updateMatrixWorld();
      fitShadow(sun, camera, vector(town.sun[0]).normalize());
      renderer.render(scene, camera);
    },
  };
}
