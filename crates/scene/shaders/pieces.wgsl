// Chips, the button, cards and letters. Each works out its own edges' coverage.

const CHIPS = 0;
const BUTTON = 1;
const LETTER = 4;
const OUTLINE = 5;
const CARD_BACK = 7;

const TAU = 6.2831853;
const SPOTS = 6.0;
// The share of a chip's edge that its spots take.
const SPOTTED = 0.36;
const INLAY = vec3(0.87, 0.84, 0.75);
// Where the light comes from, across the table.
const LAMP = vec2(-0.62, -0.78);

// The share of [x - width / 2, x + width / 2] that lies in the first `duty` of a whole number.
fn stripes(x: f32, duty: f32, width: f32) -> f32 {
    let ends = x + vec2(-0.5, 0.5) * width;
    let sums = floor(ends) * duty + min(fract(ends), vec2(duty));
    return (sums.y - sums.x) / width;
}

// How far one chip of a column is turned, in spots.
fn turn(chip: f32) -> f32 {
    return fract(chip * 0.618034 + fract(chip * 0.37) * fract(chip * 0.23) * 1.7);
}

fn face(in: Fragment, sample: Sample) -> vec3<f32> {
    let radius = length(sample.at);
    let width = reach(sample, sample.at);
    var colour = in.colour.rgb;
    if i32(in.shape.w) == BUTTON {
        colour *= 1.0 - 0.8 * inside(abs(radius - 0.8) - 0.035, width);
    } else {
        let top = in.trim.w + in.colour.a - 1.0;
        let around = atan2(sample.at.y, sample.at.x + 1e-6) / TAU * SPOTS + turn(top);
        let blur = reach(sample, vec2(-sample.at.y, sample.at.x)) / max(radius, 0.3) / TAU * SPOTS;
        let spot = stripes(around, SPOTTED, blur) * inside(0.76 - radius, width);
        let dashes = stripes(around * 3.0, 0.55, blur * 3.0) * inside(abs(radius - 0.65) - 0.025, width);
        colour = mix(colour, in.trim.rgb, max(spot, 0.8 * dashes));
        // The inlay is as bright as the brighter of the chip's colours allows, so it dims with them.
        let tones = max(in.colour.rgb, in.trim.rgb);
        let inlay = INLAY * min(max(tones.r, max(tones.g, tones.b)) * 1.5, 1.0);
        colour *= 1.0 - 0.35 * inside(radius - 0.57, width);
        colour = mix(colour, inlay, inside(radius - 0.53, width));
    }
    let towards_lamp = dot(sample.at, LAMP);
    let bevel = smoothstep(0.88, 1.0, radius);
    return colour * (1.0 + 0.08 * towards_lamp) + bevel * 0.1 * max(towards_lamp, 0.0) * (colour + 0.4);
}

// `sample` is on the level of the top, and `run` leads from it to the level of the bottom.
fn side(in: Fragment, sample: Sample, run: vec2<f32>) -> vec3<f32> {
    let span = max(length(run), 1e-4);
    let heading = run / span;
    let ahead = -dot(sample.at, heading);
    let miss = sample.at + heading * ahead;
    let facing = sqrt(max(1.0 - dot(miss, miss), 0.0));
    let normal = normalize(miss - heading * (facing + 1e-4));
    let height = in.shape.z * (1.0 - saturate((ahead - facing) / span));

    var colour = in.colour.rgb;
    if i32(in.shape.w) == CHIPS {
        let count = in.colour.a;
        let level = height / in.shape.z * count;
        let rise = min(reach(sample, normal) / max(facing, 0.25) / span * count, 2.0);
        let around = atan2(normal.y, normal.x) / TAU * SPOTS;
        let blur = reach(sample, vec2(-heading.y, heading.x)) / max(facing, 0.2) / TAU * SPOTS;
        // A pixel may straddle two chips.
        let seam = round(level);
        let pair = in.trim.w + clamp(vec2(seam - 1.0, seam), vec2(0.0), vec2(count - 1.0));
        let lower = stripes(around + turn(pair.x), SPOTTED, blur);
        let upper = stripes(around + turn(pair.y), SPOTTED, blur);
        colour = mix(colour, in.trim.rgb, 0.9 * mix(upper, lower, inside(level - seam, min(rise, 1.0))));
        colour *= 1.0 - 0.72 * stripes(level + 0.03, 0.2, rise);
    }
    let lit = max(dot(normal, LAMP), 0.0);
    let near_table = 0.7 + 0.3 * saturate((in.place.z + height) * 1.6);
    return (colour * (0.26 + 0.52 * lit) + 0.018 * pow(lit, 12.0)) * near_table;
}

fn cylinder(in: Fragment, sample: Sample, run: vec2<f32>) -> vec4<f32> {
    // The ray meets the cylinder if its track across the table comes within a radius of the axis.
    let nearest = sample.at + run * saturate(-dot(sample.at, run) / max(dot(run, run), 1e-8));
    let cover = inside(length(nearest) - 1.0, reach(sample, nearest));
    if cover == 0.0 {
        return vec4(0.0);
    }
    let on_top = min(inside(length(sample.at) - 1.0, reach(sample, sample.at)), cover);
    var colour = vec3(0.0);
    if on_top > 0.0 {
        colour += face(in, sample) * on_top;
    }
    if on_top < cover {
        colour += side(in, sample, run) * (cover - on_top);
    }
    return vec4(colour * globals.light, cover);
}

fn card(in: Fragment, sample: Sample) -> vec4<f32> {
    let corner = select(0.26, in.trim.x, i32(in.shape.w) == OUTLINE);
    let edge = rounded(sample.at, in.shape.xy, corner);
    let width = reach(sample, sign(sample.at) * max(abs(sample.at) - in.shape.xy + corner + 0.24, vec2(1e-3)));
    if i32(in.shape.w) == OUTLINE {
        return vec4(in.colour.rgb, 1.0) * in.colour.a * inside(abs(edge + 0.045 + in.trim.y) - in.trim.y, width);
    }
    var colour = in.colour.rgb;
    if i32(in.shape.w) == CARD_BACK {
        let lattice = vec2(sample.at.x + sample.at.y, sample.at.x - sample.at.y) * 1.5;
        let blur = reach(sample, vec2(1.0)) * 2.1;
        let lines = max(stripes(lattice.x, 0.14, blur), stripes(lattice.y, 0.14, blur));
        colour = mix(colour, in.trim.rgb, max(0.22 * lines, inside(-edge - 0.2, width)));
    }
    let cover = inside(edge, width);
    let shadow = 0.6 * (1.0 - smoothstep(-0.05, 0.26, edge));
    return vec4(colour * globals.light * 0.95 * cover, max(cover, shadow)) * in.colour.a;
}

fn letter(in: Fragment, sample: Sample) -> vec4<f32> {
    let within = saturate(sample.at / in.shape.xy * vec2(0.5, -0.5) + 0.5);
    let cell = (in.trim.z - in.trim.x) * f32(textureDimensions(glyphs).x);
    let texels = sqrt(length(sample.dx) * length(sample.dy)) * cell / (2.0 * in.shape.x);
    let uv = mix(in.trim.xy, in.trim.zw, within);
    let ink = textureSampleLevel(glyphs, smoothly, uv, log2(texels) - 0.6).r;
    let in_cell = f32(all(abs(sample.at) < in.shape.xy));
    // Blending in linear light thins dark letters, so coverage is bent to make up for it.
    return vec4(in.colour.rgb * globals.light, 1.0) * in.colour.a * ink * (2.0 - ink) * in_cell;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let sample = sample_top(in);
    switch i32(in.shape.w) {
        case CHIPS, BUTTON: {
            return cylinder(in, sample, slant(in.pixel.xy) * in.shape.z);
        }
        case LETTER: {
            return letter(in, sample);
        }
        default: {
            return card(in, sample);
        }
    }
}
