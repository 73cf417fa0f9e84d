// The three.js peer. Usage: node main.mjs SCENE_FOLDER OUTPUT_FOLDER
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three/webgpu';
import { heightSampler } from '../../scene/island.mjs';
import { encodePng } from '../../scene/png.mjs';
import { openAssets } from './assets.mjs';
import { View } from './batches.mjs';
import { createHeadless } from './headless.mjs';
import { Lighting } from './lighting.mjs';
import { loadShapes, movingUnits, stillObjects } from './objects.mjs';
import { terrainPatches } from './terrain.mjs';
import { waterPlane } from './water.mjs';

const [sceneFolder, outputFolder] = process.argv.slice(2);
const warmUpFrames = Number(process.env.BENCH_WARM_UP ?? 3);
const timedFrames = Number(process.env.BENCH_FRAMES ?? 9);
const assets = openAssets(sceneFolder);
const { description } = assets;
const { image, water } = description;

const output = await createHeadless(image);
const { renderer } = output;
const lighting = new Lighting(renderer, description);
const camera = Object.assign(new THREE.PerspectiveCamera(), { coordinateSystem: renderer.coordinateSystem });
const views = [camera, lighting.shadow.getCamera(0), lighting.shadow.getCamera(1)].map(camera => new View(camera));
const [main, ...cascades] = views;
main.scene.add(waterPlane(assets, lighting)).background = new THREE.Color(...description.background);

const heightAt = heightSampler(assets.array(Uint16Array, description.terrain.heights), description.terrain);
const stillRows = [...assets.table(description.props), ...assets.table(description.buildings)];
const unitRows = assets.table(description.units);
const shapes = loadShapes(assets, lighting, views, stillRows, unitRows);
const selectTerrain = terrainPatches(assets, lighting, views, heightAt);
const selectStill = stillObjects(stillRows, shapes, views);
const moveUnits = movingUnits(unitRows, shapes, description.teams, heightAt);

// Still things are selected with a margin, and again only once the camera has travelled that far.
const selectedAt = new THREE.Vector3(Infinity, 0, 0);

function drawFrame(shot, time) {
    const panned = point => new THREE.Vector3(...point).addScaledVector(new THREE.Vector3(...shot.pan_mps), time);
    camera.position.copy(panned(shot.eye));
    camera.lookAt(panned(shot.target));
    camera.updateMatrixWorld();
    const splits = lighting.follow(camera, shot.shadow_far_m);
    main.follow();
    for (const [i, view] of cascades.entries())
        view.followCascade(main, splits[i], splits[i + 1], description.sun, water.level_m);

    const metresPerPixel = (image.lod_error_px * 2 * Math.tan((shot.fov_y_deg * Math.PI) / 360)) / image.height;
    const viewer = { eye: camera.position, metresPerPixel };
    const margin = Math.hypot(...shot.pan_mps) / 4;
    if (selectedAt.distanceTo(camera.position) > margin) {
        selectedAt.copy(camera.position);
        selectTerrain(viewer, margin);
        selectStill(viewer, margin);
    }
    moveUnits(viewer, time);
    output.beginFrame();
    lighting.draw(cascades);
    output.draw(main.scene, camera);
}

for (const shot of description.cameras) {
    Object.assign(camera, {
        fov: shot.fov_y_deg,
        aspect: image.width / image.height,
        near: shot.near_m,
        far: shot.far_m,
    });
    camera.updateProjectionMatrix();

    const times = [];
    const cpuTimes = [];
    for (let frame = -warmUpFrames; frame < timedFrames; frame++) {
        const start = performance.now();
        drawFrame(shot, frame * image.frame_step_s);
        const issued = performance.now();
        await output.finish();
        if (frame < 0) continue;
        times.push(performance.now() - start);
        cpuTimes.push(issued - start);
    }
    for (const list of [times, cpuTimes]) list.sort((a, b) => a - b);

    const start = performance.now();
    const used = process.cpuUsage();
    for (let frame = 0; frame < timedFrames; frame++) drawFrame(shot, frame * image.frame_step_s);
    await output.finish();
    const overlapped = (performance.now() - start) / timedFrames;
    const { user, system } = process.cpuUsage(used);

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
            cpu_ms: +cpuTimes[times.length >> 1].toFixed(2),
            ms_all_cores: +((user + system) / 1000 / timedFrames).toFixed(2),
        }),
    );
}
process.exit(); // Dawn keeps the event loop alive.
