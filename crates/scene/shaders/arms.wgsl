// The camera's picture again, over the chips, wherever a hand or an arm is. `shape.x` is its opacity.

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let uv = in_picture(in);
    // A cell of the mask is several pixels wide, so its blur is narrowed to a soft edge.
    let cover = smoothstep(0.25, 0.75, textureSampleLevel(arms, smoothly, uv, 0.0).r);
    return vec4(filmed(uv), 1.0) * cover * in.shape.x;
}
