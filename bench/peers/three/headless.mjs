// Runs three.js's WebGPURenderer on Dawn, with a texture in place of the browser's canvas.
import { WebGPURenderer } from 'three/webgpu';
import { create, globals } from 'webgpu';

export async function createHeadless({ width, height }) {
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

    const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) throw new Error('No Vulkan device was found');
    const wanted = ['core-features-and-limits', 'float32-filterable'];
    const device = await adapter.requestDevice({ requiredFeatures: wanted.filter(name => adapter.features.has(name)) });

    const format = gpu.getPreferredCanvasFormat();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [width, height], format, usage });
    const context = { configure() {}, getCurrentTexture: () => texture };
    const canvas = { width, height, style: {}, getContext: () => context };
    const renderer = new WebGPURenderer({ canvas, device, antialias: true, alpha: false });
    await renderer.init();

    return {
        renderer,
        deviceName: adapter.info.device || adapter.info.description,

        draw(scene, camera) {
            animationCallback?.(performance.now()); // Advances three.js's frame counter, which shadows depend on.
            renderer.render(scene, camera);
        },

        finish: () => device.queue.onSubmittedWorkDone(),

        async readPicture() {
            const pitch = 4 * width;
            const bytesPerRow = 256 * Math.ceil(pitch / 256);
            const buffer = device.createBuffer({
                size: bytesPerRow * height,
                usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
            });
            const encoder = device.createCommandEncoder();
            encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
            device.queue.submit([encoder.finish()]);
            await buffer.mapAsync(GPUMapMode.READ);
            const padded = new Uint8Array(buffer.getMappedRange());
            const data = new Uint8Array(pitch * height);
            for (let y = 0; y < height; y++)
                data.set(padded.subarray(y * bytesPerRow, y * bytesPerRow + pitch), y * pitch);
            buffer.destroy();
            if (format === 'bgra8unorm')
                for (let i = 0; i < data.length; i += 4) [data[i], data[i + 2]] = [data[i + 2], data[i]];
            return { width, height, data };
        },
    };
}
