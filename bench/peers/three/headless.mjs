// Runs three.js's WebGPURenderer on Dawn, with render targets in place of the browser's canvas.
import * as THREE from 'three/webgpu';
import { acesFilmicToneMapping, float, screenCoordinate, textureLoad, vec4 } from 'three/tsl';
import { create, globals } from 'webgpu';

async function openDevice(gpu) {
    const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) throw new Error('No Vulkan device was found');
    const wanted = ['core-features-and-limits', 'float32-filterable'];
    const device = await adapter.requestDevice({ requiredFeatures: wanted.filter(name => adapter.features.has(name)) });
    return { device, deviceName: adapter.info.device || adapter.info.description };
}

/** The built-in output pass would keep the samples after their resolve, and encode sRGB in its shader. */
function createTargets({ width, height, samples, exposure }) {
    const hdr = new THREE.RenderTarget(width, height, {
        type: THREE.HalfFloatType,
        samples,
        resolveDepthBuffer: false,
        storeMultisampledColorBuffer: false,
        storeMultisampledDepthBuffer: false,
    });
    const picture = new THREE.RenderTarget(width, height, { colorSpace: THREE.SRGBColorSpace, depthBuffer: false });
    const light = textureLoad(hdr.texture, screenCoordinate.xy).rgb;
    const toneMap = new THREE.QuadMesh(new THREE.NodeMaterial());
    toneMap.material.fragmentNode = vec4(acesFilmicToneMapping(light, float(0.6 * exposure)), 1); // It divides by 0.6.
    return { hdr, picture, toneMap };
}

export async function createHeadless(image) {
    // A shipped game would not pay for the browser's safety checks.
    const toggles = process.env.BENCH_VALIDATE ? [] : ['enable-dawn-features=skip_validation,disable_robustness'];
    const gpu = create(['backend=vulkan', ...toggles]);
    let animationCallback;
    Object.assign(globalThis, globals, {
        self: globalThis,
        requestAnimationFrame: f => {
            animationCallback = f;
        },
    });
    Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' } });

    const { width, height } = image;
    const { device, deviceName } = await openDevice(gpu);
    const canvas = { width, height, style: {}, getContext: () => ({ configure() {} }) };
    const renderer = new THREE.WebGPURenderer({ canvas, device, alpha: false });
    await renderer.init();
    const { hdr, picture, toneMap } = createTargets(image);

    return {
        renderer,
        deviceName,

        /** Advances three.js's frame counter, and restarts its count of triangles. */
        beginFrame: () => animationCallback?.(performance.now()),

        draw(scene, camera) {
            renderer.setRenderTarget(hdr);
            renderer.render(scene, camera);
            renderer.setRenderTarget(picture);
            toneMap.render(renderer);
        },

        finish: () => device.queue.onSubmittedWorkDone(),

        async readPicture() {
            const pitch = 4 * width;
            const paddedPitch = 256 * Math.ceil(pitch / 256);
            const padded = await renderer.readRenderTargetPixelsAsync(picture, 0, 0, width, height);
            const data = new Uint8Array(pitch * height);
            for (let y = 0; y < height; y++)
                data.set(padded.subarray(y * paddedPitch, y * paddedPitch + pitch), y * pitch);
            return { width, height, data };
        },
    };
}
