// Comes before each of the other shaders. They return linear, premultiplied colour.

struct Globals {
    // From (Y, Cb, Cr, 1) to sRGB.
    to_rgb: mat4x4<f32>,
    // xy: the window's size in pixels.
    window: vec4<f32>,
    // From a pixel (x, y, 1) to the direction of its ray, in table space.
    rays: mat3x3<f32>,
    eye: vec3<f32>,
    light: vec3<f32>,
    // Half its size, its corners' radius and its opacity.
    felt: vec4<f32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var luma: texture_2d<f32>;
@group(0) @binding(3) var chroma: texture_2d<f32>;
@group(0) @binding(4) var glyphs: texture_2d<f32>;

struct Instance {
    // Left, top, right and bottom, in pixels.
    @location(0) rect: vec4<f32>,
    // The rest is a `Piece`. Its position and angle:
    @location(1) place: vec4<f32>,
    // Half its size, its height and its form:
    @location(2) shape: vec4<f32>,
    @location(3) colour: vec4<f32>,
    @location(4) trim: vec4<f32>,
}

struct Fragment {
    @builtin(position) pixel: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat, either) place: vec4<f32>,
    @location(2) @interpolate(flat, either) shape: vec4<f32>,
    @location(3) @interpolate(flat, either) colour: vec4<f32>,
    @location(4) @interpolate(flat, either) trim: vec4<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, instance: Instance) -> Fragment {
    let uv = vec2(f32(corner & 1u), f32(corner >> 1u));
    let clip = mix(instance.rect.xy, instance.rect.zw, uv) / globals.window.xy * 2.0 - 1.0;
    let position = vec4(clip.x, -clip.y, 0.0, 1.0);
    return Fragment(position, uv, instance.place, instance.shape, instance.colour, instance.trim);
}

// How far this pixel's ray travels across the table for each unit that it falls.
fn slant(pixel: vec2<f32>) -> vec2<f32> {
    let ray = globals.rays * vec3(pixel, 1.0);
    return ray.xy / max(-ray.z, 1e-4 * length(ray));
}

// Where that ray passes through a level plane.
fn crossing(slant: vec2<f32>, height: f32) -> vec2<f32> {
    return globals.eye.xy + slant * (globals.eye.z - height);
}

// How much of a pixel `width` wide lies where a signed distance is negative.
fn inside(distance: f32, width: f32) -> f32 {
    return saturate(0.5 - distance / width);
}

// The signed distance to a rounded rectangle about the origin.
fn rounded(point: vec2<f32>, half: vec2<f32>, corner: f32) -> f32 {
    let past = abs(point) - half + corner;
    return length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - corner;
}
