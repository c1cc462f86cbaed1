// Shadows, glows and the cloth. They cover many pixels, and a software renderer runs every branch
// of a shader for each, so they are kept apart from the other pieces.

const SHADOW = 2;
const GLOW = 3;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let sample = sample_top(in);
    let out = length(sample.at / in.shape.xy);
    let edge = rounded(sample.at, in.shape.xy - 0.3, 0.6);
    let width = max(length(vec2(dpdx(edge), dpdy(edge))), 1e-4);
    var cover: f32;
    switch i32(in.shape.w) {
        case SHADOW: {
            cover = 1.0 - smoothstep(0.45, 1.0, out);
        }
        case GLOW: {
            let pool = 1.0 - smoothstep(0.35, 1.0, out);
            cover = 0.3 * pool * pool;
        }
        default: {
            cover = inside(edge, width);
        }
    }
    return vec4(in.colour.rgb * globals.light, 1.0) * in.colour.a * cover;
}
