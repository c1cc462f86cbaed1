// The camera's picture. `place` is the rectangle that the whole of it would fill.

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(filmed(in_picture(in, in.place)), 1.0);
}
