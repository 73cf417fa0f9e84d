// "town": streets of tall houses, cut-out trees and fortifications, seen from low down, so that most is hidden.
import { elevation, models, populate, weightsAt } from './layout.mjs';
import { materials } from './materials.mjs';

export const town = {
    elevation,
    layers: ['grass', 'dirt', 'paving', 'rock'],
    weightsAt,
    materials,
    models,
    populate,
    fov_y_deg: 45,
    cameras: above => [
        {
            name: 'street',
            eye: above(2, 4.5, 150),
            target: above(-14, 8, 60),
            pan_mps: [0, 0, -2],
            near_m: 1,
            shadow_far_m: 300,
        },
        {
            name: 'battle',
            eye: above(-88, 28, 96),
            target: above(-25, 6, 10),
            pan_mps: [4, 0, 0],
            near_m: 2,
            shadow_far_m: 500,
        },
        {
            name: 'strategic',
            eye: above(250, 70, 590),
            target: above(120, 0, 350),
            pan_mps: [-10, 0, 0],
            near_m: 20,
            shadow_far_m: 1000,
        },
    ],
};
