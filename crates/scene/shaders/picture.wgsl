// The camera's picture.

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(filmed(in_picture(in)), 1.0);
}
