// Reads and writes 8-bit PNG files without interlacing. Pictures in memory are RGBA.
import { crc32, deflateSync, inflateSync } from 'node:zlib';

function chunk(type, data) {
    const out = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    out.writeUInt32BE(data.length);
    out.writeUInt32BE(crc32(out.subarray(4, -4)), out.length - 4);
    return out;
}

export function encodePng({ width, height, data }) {
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
    header.writeUInt32BE(width, 0);
    header.writeUInt32BE(height, 4);
    const pitch = width * 4;
    const rows = Buffer.alloc((pitch + 1) * height);
    for (let y = 0; y < height; y++) rows.set(data.subarray(y * pitch, (y + 1) * pitch), y * (pitch + 1) + 1);
    return Buffer.concat([
        Buffer.from('89504e470d0a1a0a', 'hex'),
        chunk('IHDR', header),
        chunk('IDAT', deflateSync(rows, { level: 3 })),
        chunk('IEND', Buffer.alloc(0)),
    ]);
}

function paeth(left, up, corner) {
    const a = Math.abs(up - corner);
    const b = Math.abs(left - corner);
    const c = Math.abs(left + up - 2 * corner);
    return a <= b && a <= c ? left : b <= c ? up : corner;
}

function predict(filter, left, up, corner) {
    switch (filter) {
        case 0:
            return 0;
        case 1:
            return left;
        case 2:
            return up;
        case 3:
            return (left + up) >> 1;
        default:
            return paeth(left, up, corner);
    }
}

export function decodePng(file) {
    const channels = { 2: 3, 6: 4 }[file[25]];
    if (file[24] !== 8 || !channels || file[28] !== 0) throw new Error('Expected a plain 8-bit RGB or RGBA PNG');
    const width = file.readUInt32BE(16);
    const height = file.readUInt32BE(20);
    const pitch = width * 4;
    const parts = [];
    for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
        if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
            parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
    const rows = inflateSync(Buffer.concat(parts));
    const data = new Uint8Array(pitch * height).fill(255);
    for (let y = 0, next = 0; y < height; y++) {
        const filter = rows[next++];
        for (let x = 0, i = y * pitch; x < pitch; x++, i++) {
            if (x % 4 >= channels) continue;
            data[i] =
                rows[next++] +
                predict(filter, x > 3 ? data[i - 4] : 0, y ? data[i - pitch] : 0, x > 3 && y ? data[i - pitch - 4] : 0);
        }
    }
    return { width, height, data };
}
