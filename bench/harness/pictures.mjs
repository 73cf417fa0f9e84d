// Reduces and compares 8-bit sRGB pictures.
import { readFileSync, writeFileSync } from 'node:fs';
import { decodePng, encodePng } from '../scene/png.mjs';

export const readPicture = file => decodePng(readFileSync(file));
export const writePicture = (file, picture) => writeFileSync(file, encodePng(picture));

const linearOfByte = Float64Array.from({ length: 256 }, (_, byte) =>
    byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);
const byteOfLinear = light =>
    Math.round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055));

function meanLight({ width, data }, left, top, size, channel) {
    let sum = 0;
    for (let y = top; y < top + size; y++) {
        for (let x = left; x < left + size; x++) sum += linearOfByte[data[4 * (y * width + x) + channel]];
    }
    return sum / (size * size);
}

/** Averages squares of `factor` pixels a side in linear light. */
export function reduce(picture, factor) {
    const width = Math.floor(picture.width / factor);
    const height = Math.floor(picture.height / factor);
    const data = new Uint8Array(4 * width * height).fill(255);
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            for (let channel = 0; channel < 3; channel++) {
                data[4 * (y * width + x) + channel] = byteOfLinear(
                    meanLight(picture, x * factor, y * factor, factor, channel),
                );
            }
        }
    }
    return { width, height, data };
}

/** Peak signal-to-noise ratio over the encoded red, green and blue. */
export function psnrDb(picture, reference) {
    if (picture.width !== reference.width || picture.height !== reference.height) {
        throw new Error(
            `A picture is ${picture.width}x${picture.height}, its reference ${reference.width}x${reference.height}`,
        );
    }
    let squares = 0;
    for (let i = 0; i < picture.data.length; i++) if (i % 4 < 3) squares += (picture.data[i] - reference.data[i]) ** 2;
    return 10 * Math.log10((255 ** 2 * 3 * picture.width * picture.height) / Math.max(squares, 1));
}
