// Shadows and glows. They cover many pixels, and a software renderer runs every branch of a shader
// for each, so they are kept apart from the other pieces.

const SHADOW = 2;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let out = length(sample_top(in).at / in.shape.xy);
    let pool = 1.0 - smoothstep(0.35, 1.0, out);
    let cover = select(0.3 * pool * pool, 1.0 - smoothstep(0.45, 1.0, out), i32(in.shape.w) == SHADOW);
    return vec4(in.colour.rgb * globals.light, 1.0) * in.colour.a * cover;
}
