// Called for each point of a material whose `surface_function` is not zero, before the light is worked out.
void shade_surface(SurfacePoint point, inout Surface surface) {
    if (point.function == 1) {
        // Bands of the team's colour, a metre high, with edges a pixel soft.
        const float from_edge_m = 0.5 - abs(mod(point.position_m.y + 0.5, 2.0) - 1.0);
        surface.albedo = mix(surface.albedo, point.team_color, clamp(from_edge_m / point.pixel_m + 0.5, 0.0, 1.0));
    } else {
        // A glow that climbs the model once in two seconds.
        const float phase = fract(point.time_s / 2.0 - point.in_model.y / 4.0);
        surface.glow = 0.6 * pow(1.0 - phase, 4.0);
        surface.reflection = 0.3;
    }
}
