// The ground layers, the water and the models' atlases.
import { atlas, courses, grain, surface } from '../textures.mjs';

export const materials = {
    grass: surface(0x6f8a3c, grain(16, 1)),
    dirt: surface(0x9a8a55, grain(8, 2)),
    sand: surface(0xd6c496, grain(32, 3)),
    rock: surface(0x857c70, grain(4, 4)),
    water: surface(0x1c5470, grain(8, 5)),
    nature: atlas(
        surface(0x35582b, grain(16, 6)),
        surface(0x587a30, grain(16, 7)),
        surface(0x5a4430, grain(8, 8)),
        surface(0x8a8478, grain(4, 9)),
    ),
    building: atlas(
        surface(0xe3d5b8, courses(12, 20, 10)),
        surface(0xa8553a, courses(16, 14, 11)),
        surface(0x56606b, courses(16, 14, 12)),
        surface(0x40342a, grain(8, 13)),
    ),
    unit: atlas(
        surface(0x8c9094, courses(3, 4, 14)),
        surface(0xd8d8d8, courses(2, 3, 15), 1),
        surface(0x303032, courses(1, 16, 16)),
        surface(0x5c6064, grain(8, 17)),
    ),
};
