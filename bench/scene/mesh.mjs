// Builds indexed meshes from parametric patches, and measures the distance between two meshes.

export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a, s) => [a[0] * s, a[1] * s, a[2] * s];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const length = a => Math.sqrt(dot(a, a));
export const unit = a => scale(a, 1 / length(a));

const atlasTile = tile => (u, v) => [(tile & 1) / 2 + 0.03 + 0.44 * u, (tile >> 1) / 2 + 0.47 - 0.44 * v];

export class Mesh {
    positions = [];
    normals = [];
    tangents = [];
    uvs = [];
    triangles = [];

    /**
     * A grid over point(u, v), facing along du x dv. `tile` is one of the four atlas tiles, or a function from u, v
     * and the patch's width and height there to texture coordinates.
     */
    patch(tile, columns, rows, point) {
        const map = typeof tile === 'number' ? atlasTile(tile) : tile;
        const first = this.positions.length;
        const e = 1e-3;
        for (let row = 0; row <= rows; row++) {
            for (let column = 0; column <= columns; column++) {
                const u = column / columns;
                const v = row / rows;
                const inner = e + v * (1 - 2 * e); // Poles have no tangent.
                const du = sub(point(u + e, inner), point(u - e, inner));
                const dv = sub(point(u, inner + e), point(u, inner - e));
                this.positions.push(point(u, v));
                this.normals.push(unit(cross(du, dv)));
                this.tangents.push([...unit(du), 1]);
                this.uvs.push(map(u, v, length(du) / (2 * e), length(dv) / (2 * e)));
                if (row === 0 || column === 0) continue;
                const d = first + row * (columns + 1) + column;
                const b = d - columns - 1;
                this.#triangle(b - 1, b, d);
                this.#triangle(b - 1, d, d - 1);
            }
        }
    }

    #triangle(...corners) {
        const [a, b, c] = corners.map(i => this.positions[i]);
        if (length(cross(sub(b, a), sub(c, a))) > 1e-7) this.triangles.push(corners);
    }

    /** A box without a bottom, standing on `base`; its top is scaled by `taper` in x and z. */
    box(tile, base, [width, height, depth], taper = [1, 1]) {
        const at = (x, y, z) =>
            add(base, [x * width * (1 + (taper[0] - 1) * y), y * height, z * depth * (1 + (taper[1] - 1) * y)]);
        this.patch(tile, 1, 1, (u, v) => at(u - 0.5, v, 0.5));
        this.patch(tile, 1, 1, (u, v) => at(0.5 - u, v, -0.5));
        this.patch(tile, 1, 1, (u, v) => at(0.5, v, 0.5 - u));
        this.patch(tile, 1, 1, (u, v) => at(-0.5, v, u - 0.5));
        if (taper[0] * taper[1] > 0) this.patch(tile, 1, 1, (u, v) => at(u - 0.5, 1, 0.5 - v));
    }

    /** Revolves profile(v, angle) = [radius, distance along the axis] around the x, y or z axis. */
    lathe(tile, base, axis, [segments, rings], profile) {
        this.patch(tile, segments, rings, (u, v) => {
            const angle = 2 * Math.PI * u;
            const [radius, along] = profile(v, angle);
            const s = radius * Math.sin(angle);
            const c = radius * Math.cos(angle);
            return add(base, { x: [along, c, s], y: [s, along, c], z: [c, s, along] }[axis]);
        });
    }
}

function distanceToSegment(p, a, b) {
    const edge = sub(b, a);
    const offset = sub(p, a);
    return length(sub(offset, scale(edge, Math.min(1, Math.max(0, dot(offset, edge) / dot(edge, edge))))));
}

function distanceToTriangle(p, [a, b, c]) {
    const normal = unit(cross(sub(b, a), sub(c, a)));
    const edges = [
        [a, b],
        [b, c],
        [c, a],
    ];
    if (edges.every(([from, to]) => dot(cross(sub(to, from), sub(p, from)), normal) >= 0)) {
        return Math.abs(dot(sub(p, a), normal));
    }
    return Math.min(...edges.map(([from, to]) => distanceToSegment(p, from, to)));
}

function directedDistances(from, to) {
    const corners = mesh => mesh.triangles.map(triangle => triangle.map(i => mesh.positions[i]));
    const centroid = ([a, b, c]) => scale(add(add(a, b), c), 1 / 3);
    const targets = corners(to).map(triangle => {
        const centre = centroid(triangle);
        return { triangle, centre, radius: Math.max(...triangle.map(p => length(sub(p, centre)))) };
    });
    return [...from.positions, ...corners(from).map(centroid)].map(p =>
        targets.reduce(
            (best, { triangle, centre, radius }) =>
                length(sub(p, centre)) - radius < best ? Math.min(best, distanceToTriangle(p, triangle)) : best,
            Infinity,
        ),
    );
}

/**
 * The two-sided distance in metres, sampled at vertices and centroids. It is the 95th percentile,
 * because the maximum belongs to faces buried inside overlapping parts.
 */
export function geometricError(full, reduced) {
    const percentile = values => values.sort((a, b) => a - b)[Math.floor(0.95 * values.length)];
    return Math.max(percentile(directedDistances(full, reduced)), percentile(directedDistances(reduced, full)));
}
