// The table: felt, a wooden trim and a padded rail, under one lamp.

const FELT = vec3(0.010, 0.150, 0.074);
const WOOD = vec3(0.210, 0.082, 0.026);
const LEATHER = vec3(0.020, 0.017, 0.017);
const TRIM = 0.4;
const RAIL = 1.9;
const RAIL_HEIGHT = 0.45;
const TABLE_DEPTH = 0.7;

fn past_felt(point: vec2<f32>) -> f32 {
    return rounded(point, globals.felt.xy, globals.felt.z);
}

fn grain(pixel: vec2<f32>) -> f32 {
    let p = fract(pixel * vec2(0.1031, 0.0973));
    let q = p + dot(p, p.yx + 33.33);
    return fract((q.x + q.y) * q.x);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let fall = slant(in.pixel.xy);
    let point = crossing(fall, 0.0);
    let edge = past_felt(point);
    let width = max(length(vec2(dpdx(edge), dpdy(edge))), 1e-4);

    let from_lamp = point / globals.felt.xy;
    var colour = FELT * (1.3 - 0.62 * dot(from_lamp, from_lamp)) * (0.94 + 0.12 * grain(in.pixel.xy));
    colour += vec3(0.020, 0.034, 0.016) * inside(abs(edge + 1.0) - 0.035, width);
    var cover = 1.0;

    if edge > -1.2 {
        colour *= 1.0 - 0.55 * smoothstep(-0.8, 0.1, edge);
        let outward = normalize(sign(point) * max(abs(point) - globals.felt.xy + globals.felt.z, vec2(1e-3)));
        let wood = WOOD * (0.75 + 0.25 * sin(edge * 8.0) + 0.2 * outward.y);
        colour = mix(colour, wood, inside(-edge, width));

        // The rail is half a tube. `across` runs from -1 on its inner side to 1 on its outer.
        let rail = past_felt(crossing(fall, RAIL_HEIGHT));
        let across = clamp((rail - TRIM) / (RAIL - TRIM) * 2.0 - 1.0, -1.0, 1.0);
        let normal = normalize(vec3(outward * across, 1.15 - across * across));
        let lit = max(dot(normal, vec3(-0.17, -0.38, 0.91)), 0.0);
        let lit4 = lit * lit * lit * lit;
        let leather = LEATHER * (0.3 + 0.9 * lit) + 0.026 * lit4 * lit4 * lit4;
        colour = mix(colour, leather, inside(TRIM - min(rail, edge), width));

        let underside = past_felt(crossing(fall, -TABLE_DEPTH));
        let solid = inside(min(rail, underside) - RAIL, width);
        colour *= solid;
        cover = max(solid, 0.75 * (1.0 - smoothstep(RAIL, RAIL + 1.6, underside)));
    }
    return vec4(colour, cover) * globals.felt.w;
}
