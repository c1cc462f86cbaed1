// The camera's picture again, over the chips, wherever a hand, an arm or a real card is. `trim` is
// the rectangle that the whole picture would fill, and `colour.a` its opacity.

const REAL_CARD = 8;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let uv = in_picture(in, in.trim);
    // A cell of the mask is several pixels wide, so its blur is narrowed to a soft edge.
    let arm = smoothstep(0.25, 0.75, textureSampleLevel(arms, smoothly, uv, 0.0).r);
    let card = inside(rounded(sample_top(in).at, in.shape.xy, 0.15), 0.08);
    return vec4(filmed(uv), 1.0) * select(arm, card, i32(in.shape.w) == REAL_CARD) * in.colour.a;
}
