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
@group(0) @binding(5) var arms: texture_2d<f32>;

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
    // Where the piece's x axis points.
    @location(0) @interpolate(flat, either) along: vec2<f32>,
    @location(1) @interpolate(flat, either) place: vec4<f32>,
    @location(2) @interpolate(flat, either) shape: vec4<f32>,
    @location(3) @interpolate(flat, either) colour: vec4<f32>,
    @location(4) @interpolate(flat, either) trim: vec4<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, instance: Instance) -> Fragment {
    let across = vec2(f32(corner & 1u), f32(corner >> 1u));
    let clip = mix(instance.rect.xy, instance.rect.zw, across) / globals.window.xy * 2.0 - 1.0;
    let position = vec4(clip.x, -clip.y, 0.0, 1.0);
    let along = vec2(cos(instance.place.w), sin(instance.place.w));
    return Fragment(position, along, instance.place, instance.shape, instance.colour, instance.trim);
}

// Where this pixel is in the camera's picture, all of which would fill the rectangle `whole`.
fn in_picture(in: Fragment, whole: vec4<f32>) -> vec2<f32> {
    return (in.pixel.xy - whole.xy) / (whole.zw - whole.xy);
}

// The picture's colour, from NV12.
fn filmed(uv: vec2<f32>) -> vec3<f32> {
    let y = textureSampleLevel(luma, smoothly, uv, 0.0).r;
    let c = textureSampleLevel(chroma, smoothly, uv, 0.0).rg;
    let srgb = saturate((globals.to_rgb * vec4(y, c, 1.0)).rgb);
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb < vec3(0.04045));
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

// A point of a level plane, from the middle of the piece, and how it moves from pixel to pixel.
struct Sample {
    at: vec2<f32>,
    dx: vec2<f32>,
    dy: vec2<f32>,
}

// How wide a pixel is along a direction of the plane.
fn reach(sample: Sample, direction: vec2<f32>) -> f32 {
    let unit = direction / max(length(direction), 1e-6);
    return max(length(vec2(dot(unit, sample.dx), dot(unit, sample.dy))), 1e-4);
}

// Where this pixel's ray meets the level of the piece's top, along the piece's own axes.
fn sample_top(in: Fragment) -> Sample {
    let offset = crossing(slant(in.pixel.xy), in.place.z + in.shape.z) - in.place.xy;
    let at = vec2(dot(offset, in.along), dot(offset, vec2(-in.along.y, in.along.x)));
    return Sample(at, dpdx(at), dpdy(at));
}
