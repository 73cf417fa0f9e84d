// "skirmish": armies, villages and forests on an island, all opaque, seen from the ground up to the whole map.
import { islandHeight, wildWeights } from '../island.mjs';
import { materials } from './materials.mjs';
import { models } from './models.mjs';
import { populate } from './placement.mjs';

export const skirmish = {
    elevation: islandHeight,
    layers: ['grass', 'dirt', 'sand', 'rock'],
    weightsAt: wildWeights,
    materials,
    models,
    populate,
    fov_y_deg: 35,
    cameras: above => [
        {
            name: 'street',
            eye: above(85, 12, 110),
            target: above(30, 2, 20),
            pan_mps: [2, 0, 0],
            near_m: 2,
            shadow_far_m: 600,
        },
        {
            name: 'battle',
            eye: above(0, 200, 220),
            target: above(0, 0, 0),
            pan_mps: [8, 0, 0],
            near_m: 150,
            shadow_far_m: 550,
        },
        {
            name: 'strategic',
            eye: [0, 2300, 1750],
            target: [0, 0, 170],
            pan_mps: [30, 0, 0],
            near_m: 2100,
            shadow_far_m: 3700,
        },
    ],
};
