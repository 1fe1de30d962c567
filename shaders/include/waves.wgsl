// The ripples on a liquid, and how much of the light they reflect. It needs `spans.wgsl`.
//
// The surface stays flat, and only its slope changes. That is a sum of waves, each bent by the one
// before so that no pattern shows. A wave fades out where pixels are too far apart to draw it.

// Every wave fits a whole number of times into this many cells, and into RIPPLE_PERIOD. So place
// and time can both wrap round, and neither loses precision.
const RIPPLE_CELLS: i32 = 64;
// Water goes through its waves this many times in a period, and a molten liquid only once.
const WATER_PACE: f32 = 4.0;
// A liquid is molten if more than this share of its texture glows.
const MOLTEN_GLOW: f32 = 0.03;

// How far a slope moves the liquid's own texture, in cells.
const REFRACTION: f32 = 0.3;
// How far a slope moves the reflection across and down, in cells at the liquid's depth.
const WOBBLE: vec2<f32> = vec2(0.55, 0.8);
// The share that is reflected from straight above, and at a grazing angle.
const REFLECTANCE: vec2<f32> = vec2(0.2, 0.92);
const MOLTEN_REFLECTANCE: f32 = 0.15;

// What is the same for all of a liquid in one column.
struct Pool {
    origin: vec2<f32>,  // the eye's place among the waves
    time: f32,          // in periods of the waves
    is_molten: bool,    // if so it is slow, smooth and dull
}

struct Ripple {
    slope: vec2<f32>,
    sway: vec2<f32>,  // the slope with short waves played down, since they would tear a picture
    lost: f32,        // the mean square of the slopes that have faded out
    bend: f32,        // how far the next wave is pushed, in its own lengths
}

// Where and when the waves are wanted, in their periods.
struct Probe {
    place: vec2<f32>,
    across: vec2<f32>,  // the way to the next column
    down: vec2<f32>,    // the way to the next row
    time: f32,
}

// `glow` is the share of its texture that glows.
fn pool_of(glow: f32) -> Pool {
    let is_molten: bool = glow > MOLTEN_GLOW;
    return Pool(
        vec2<f32>(frame.camera_cell & vec2(RIPPLE_CELLS - 1)) + frame.eye.xy,
        fract(frame.seconds / RIPPLE_PERIOD * select(WATER_PACE, 1.0, is_molten)),
        is_molten,
    );
}

fn probe_at(pool: Pool, sight: Sight, point: SurfacePoint) -> Probe {
    let place: vec2<f32> = pool.origin + sight.ray * point.depth;
    let scale: f32 = 1.0 / f32(RIPPLE_CELLS);
    return Probe(place * scale, point.across * scale, point.down * scale, pool.time);
}

// Adds a wave that has so many `crests` along each axis and `beats` in time.
fn add_wave(sum: Ripple, probe: Probe, crests: vec2<f32>, beats: f32, steepness: f32) -> Ripple {
    let phase: f32 = fract(dot(crests, probe.place) - beats * probe.time + sum.bend) - 0.5;
    // Two parabolas are as good as a sine, at a part of its cost on a software driver.
    let wave: f32 = phase * (8.0 - 16.0 * abs(phase));
    let a_pixel: f32 = abs(dot(crests, probe.across)) + abs(dot(crests, probe.down));
    let kept: f32 = saturate(1.25 - 5.0 * a_pixel);
    let slope: vec2<f32> = normalize(crests) * (steepness * kept * wave);
    return Ripple(
        sum.slope + slope,
        sum.sway + slope * inverseSqrt(length(crests) / f32(RIPPLE_CELLS)),
        sum.lost + steepness * steepness / 2.0 * (1.0 - kept * kept),
        0.5 * sum.bend + 0.14 * kept * wave,
    );
}

// The waves from two cells long to half of one.
fn swell(probe: Probe) -> Ripple {
    var sum: Ripple = Ripple(vec2(0.0), vec2(0.0), 0.0, 0.0);
    sum = add_wave(sum, probe, vec2(27.0, 14.0), 9.0, 0.022);
    sum = add_wave(sum, probe, vec2(-19.0, 47.0), 12.0, 0.03);
    sum = add_wave(sum, probe, vec2(61.0, -46.0), 14.0, 0.036);
    return add_wave(sum, probe, vec2(-43.0, -109.0), 19.0, 0.04);
}

// Adds the waves from a third of a cell long to a twelfth.
fn add_chop(swell: Ripple, probe: Probe) -> Ripple {
    var sum: Ripple = add_wave(swell, probe, vec2(-163.0, 37.0), 22.0, 0.04);
    sum = add_wave(sum, probe, vec2(131.0, 179.0), 25.0, 0.04);
    sum = add_wave(sum, probe, vec2(101.0, -283.0), 29.0, 0.036);
    sum = add_wave(sum, probe, vec2(-347.0, -229.0), 34.0, 0.032);
    sum = add_wave(sum, probe, vec2(541.0, -127.0), 41.0, 0.026);
    return add_wave(sum, probe, vec2(-193.0, 751.0), 47.0, 0.022);
}

// How many pixels away from its own a pixel finds its reflection.
fn wobble_of(sight: Sight, ripple: Ripple, depth: f32) -> vec2<f32> {
    let forward: vec2<f32> = -right_of(sight.right);
    let tilt: vec2<f32> = vec2(dot(ripple.sway, sight.right), dot(ripple.sway, forward));
    // The wobble shrinks with distance, but must not grow without end at the viewer's feet.
    return tilt * WOBBLE / ((depth + 2.0) * sight.pixel);
}

// The share of a pixel that is reflection, by Fresnel's law. Schlick's curve has a fifth power, but
// colours here are not linear, and a cube looks as that would.
fn reflectance(pool: Pool, ripple: Ripple, to_eye: vec3<f32>) -> f32 {
    let grazing: f32 = saturate(1.0 - to_eye.z + dot(to_eye.xy, ripple.slope));
    let share: f32 = mix(REFLECTANCE.x, REFLECTANCE.y, grazing * grazing * grazing);
    return share * select(1.0, MOLTEN_REFLECTANCE, pool.is_molten);
}

// Blends a reflection over the liquid's own colour. Squares are near enough to amounts of light,
// and adding those keeps the hue of a bright reflection. Whatever is nearly white, such as a flame,
// is taken to be brighter than the picture can show.
fn with_reflection(own: vec3<f32>, reflected: vec3<f32>, share: f32) -> vec3<f32> {
    let brightness: f32 = (reflected.r + reflected.g) / 2.0;
    let part: f32 = share + share * (1.0 - share) * saturate(4.0 * brightness - 2.6);
    return sqrt(mix(own * own, reflected * reflected, part * part));
}

// The factor on the liquid's own colour, which shows the waves even where little is reflected.
fn relief_of(ripple: Ripple) -> f32 {
    return 1.0 + dot(ripple.slope, vec2(0.45, 0.6));
}
