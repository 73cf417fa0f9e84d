// The three.js peer. Usage: node main.mjs SCENE_FOLDER OUTPUT_FOLDER
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three/webgpu';
import { SunLight } from 'three/addons/lights/SunLight.js';
import { SunLightNode } from 'three/addons/lights/SunLightNode.js';
import { heightSampler } from '../../scene/island.mjs';
import { encodePng } from '../../scene/png.mjs';
import { openAssets } from './assets.mjs';
import { View } from './batches.mjs';
import { createHeadless } from './headless.mjs';
import { fourTapFilter } from './materials.mjs';
import { loadShapes, movingUnits, stillObjects } from './objects.mjs';
import { terrainPatches } from './terrain.mjs';
import { waterPlane } from './water.mjs';

const [sceneFolder, outputFolder] = process.argv.slice(2);
const warmUpFrames = Number(process.env.BENCH_WARM_UP ?? 3);
const timedFrames = Number(process.env.BENCH_FRAMES ?? 9);
const assets = openAssets(sceneFolder);
const { description } = assets;
const { image, water } = description;
const color = rgb => new THREE.Color(...rgb);

const output = await createHeadless(image);
const { renderer } = output;
renderer.toneMapping = THREE.ACESFilmicToneMapping;
renderer.toneMappingExposure = 0.6 * image.exposure; // three.js divides by 0.6.
renderer.shadowMap.enabled = true;
SunLight.registerNode(SunLightNode);

const scene = Object.assign(new THREE.Scene(), { background: color(description.background) });
const sky = new THREE.HemisphereLight(color(description.ambient.sky), color(description.ambient.ground), Math.PI);
const sun = Object.assign(new SunLight(color(description.sun.irradiance)), { castShadow: true });
sun.position.fromArray(description.sun.toward);
sun.shadow.mapSize.setScalar(description.sun.shadow_size);
sun.shadow.filterNode = fourTapFilter;
scene.add(sky, sun, waterPlane(assets)).updateMatrixWorld();

const camera = new THREE.PerspectiveCamera();
camera.coordinateSystem = sun.shadow.camera.coordinateSystem = renderer.coordinateSystem;
const views = [camera, sun.shadow.getCamera(0), sun.shadow.getCamera(1)].map(
    (camera, layer) => new View(camera, layer),
);

const heightAt = heightSampler(assets.array(Uint16Array, description.terrain.heights), description.terrain);
const stillRows = [...assets.table(description.props), ...assets.table(description.buildings)];
const unitRows = assets.table(description.units);
const shapes = loadShapes(
    assets,
    scene,
    views,
    [...stillRows, ...unitRows].map(row => row[5]),
);
const selectTerrain = terrainPatches(assets, scene, views, heightAt);
const selectStill = stillObjects(stillRows, shapes, views);
const moveUnits = movingUnits(unitRows, shapes, description.teams, heightAt);

// Still things are selected with a margin, and again only once the camera has travelled that far.
const selectedAt = new THREE.Vector3(Infinity, 0, 0);

function drawFrame(shot, time) {
    const panned = point => new THREE.Vector3(...point).addScaledVector(new THREE.Vector3(...shot.pan_mps), time);
    camera.position.copy(panned(shot.eye));
    camera.lookAt(panned(shot.target));
    camera.updateMatrixWorld();
    sun.shadow.updateMatrices(sun, camera);
    views[0].follow();
    for (const [i, { x: near, y: far }] of sun.shadow._cascadeData.entries()) {
        views[i + 1].followCascade(views[0], Math.max(near, camera.near), far, description.sun, water.level_m);
    }

    const metresPerPixel = (image.lod_error_px * 2 * Math.tan((shot.fov_y_deg * Math.PI) / 360)) / image.height;
    const viewer = { eye: camera.position, metresPerPixel };
    const margin = Math.hypot(...shot.pan_mps) / 4;
    if (selectedAt.distanceTo(camera.position) > margin) {
        selectedAt.copy(camera.position);
        selectTerrain(viewer, margin);
        selectStill(viewer, margin);
    }
    moveUnits(viewer, time);
    output.draw(scene, camera);
}

for (const shot of description.cameras) {
    Object.assign(camera, {
        fov: shot.fov_y_deg,
        aspect: image.width / image.height,
        near: shot.near_m,
        far: shot.far_m,
    });
    camera.updateProjectionMatrix();
    sun.shadow.camera.far = shot.shadow_far_m;

    const times = [];
    for (let frame = -warmUpFrames; frame < timedFrames; frame++) {
        const start = performance.now();
        drawFrame(shot, frame * image.frame_step_s);
        await output.finish();
        if (frame >= 0) times.push(performance.now() - start);
    }
    times.sort((a, b) => a - b);

    const start = performance.now();
    for (let frame = 0; frame < timedFrames; frame++) drawFrame(shot, frame * image.frame_step_s);
    await output.finish();
    const overlapped = (performance.now() - start) / timedFrames;

    drawFrame(shot, 0);
    writeFileSync(join(outputFolder, `three-${shot.name}.png`), encodePng(await output.readPicture()));
    if (timedFrames === 0) continue;
    console.log(
        JSON.stringify({
            renderer: 'three.js',
            version: `r${THREE.REVISION}`,
            device: output.deviceName,
            camera: shot.name,
            ms_median: +times[times.length >> 1].toFixed(2),
            ms_min: +times[0].toFixed(2),
            frames: times.length,
            triangles: renderer.info.render.triangles,
            ms_overlapped: +overlapped.toFixed(2),
        }),
    );
}
process.exit(); // Dawn keeps the event loop alive.
