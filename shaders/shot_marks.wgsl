// Scorches the surfaces that shots have hit. A mark is a ball round the point of impact, so it goes
// round a corner or over a step by itself. One invocation takes a short strip of one column.
//
// Includes: spans, noise, decals

struct Mark {
    covered: vec4<u32>,
    centre: vec3<f32>,
    radius: f32,
    way: vec3<f32>,   // the way that the shot flew
    seed: f32,
    glow: vec3<f32>,  // the light of its embers, which is none once it is cold
}

// How much light the middle of a mark loses.
const SOOT: f32 = 0.88;
// The radius of that middle, in cells. Round it there is a thinner soot.
const PIT_RADIUS: f32 = 0.025;

@group(0) @binding(48) var<storage, read> marks: array<Mark>;

fn decal_count() -> u32 {
    return atmosphere.mark_count;
}

fn covered_by(index: u32) -> vec4<u32> {
    return marks[index].covered;
}

fn may_reach(index: u32, ground: vec4<f32>) -> bool {
    let centre: vec2<f32> = in_sun_axes(marks[index].centre.xy);
    let radius: f32 = marks[index].radius;
    return all(ground.xy < centre + radius) && all(ground.zw > centre - radius);
}

fn apply_decal(index: u32, spot: Spot, untouched: Falling, before: Falling) -> Falling {
    let it: Mark = marks[index];
    let away: vec3<f32> = (spot.point - it.centre) / it.radius;
    let out: f32 = length(away);
    if out >= 1.0 || dot(spot.normal, it.way) > 0.0 {
        return before;
    }
    let upright: vec2<f32> = vec2(dot(away.xy, right_of(spot.normal.xy)), away.z);
    let flat: vec2<f32> = select(away.xy, upright, spot.normal.z == 0.0);
    // Noise round a circle gives rays of soot, and noise across the surface breaks them up.
    let rays: f32 = noise(flat * (3.5 / max(length(flat), 1e-3)) + it.seed);
    let grain: f32 = noise(flat * 9.0 + it.seed);
    let reach: f32 = 0.55 + 0.3 * rays + 0.15 * grain;
    let pit: f32 = 1.0 - smoothstep(0.7, 1.1, out * it.radius / PIT_RADIUS + 0.4 * (grain - 0.5));
    let smudge: f32 = (0.45 + 0.35 * grain) * (1.0 - smoothstep(0.1, 1.0, out / reach));
    let embers: f32 = saturate(1.0 - out / (0.6 * reach)) * grain * grain;
    let left: f32 = 1.0 - SOOT * max(pit, smudge);
    // Where marks overlap the darkest counts, or a few would make a black hole.
    let sooty: Falling = Falling(untouched.colour * left, untouched.sun * left);
    return Falling(min(before.colour, sooty.colour) + it.glow * embers, min(before.sun, sooty.sun));
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn shot_marks(@builtin(global_invocation_id) id: vec3<u32>) {
    apply_decals(id.x, strip_rows(id.y));
}
