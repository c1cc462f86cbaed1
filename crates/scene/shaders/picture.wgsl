// The camera's picture, from NV12. `place` is the rectangle that the whole of it would fill.

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let uv = (in.pixel.xy - in.place.xy) / (in.place.zw - in.place.xy);
    let y = textureSampleLevel(luma, smoothly, uv, 0.0).r;
    let c = textureSampleLevel(chroma, smoothly, uv, 0.0).rg;
    let srgb = saturate((globals.to_rgb * vec4(y, c, 1.0)).rgb);
    let linear = select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb < vec3(0.04045));
    return vec4(linear, 1.0);
}
