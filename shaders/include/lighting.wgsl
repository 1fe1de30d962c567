// The light at a point in the world, and the fog before it. It needs `shadows.wgsl`.
//
// Includes: hdr, sun

const LIGHT_GAIN: f32 = 1.7;
// Where light can be brighter than white, a texel that glows is this much brighter than its colour.
const GLOW_GAIN: f32 = 1.9;
const CORNER_REACH: f32 = 0.45;
const CORNER_DARKNESS: f32 = 0.45;

@group(0) @binding(17) var<storage, read> lists: array<u32>;
@group(0) @binding(18) var<storage, read> tiles: array<Tile>;
@group(0) @binding(19) var<uniform> lights: array<Light, MAX_LIGHTS>;
@group(0) @binding(23) var shadow_maps: texture_2d<f32>;
@group(0) @binding(24) var shadow_sampler: sampler;

// The lighting inputs that are the same for every pixel of a tile. Most are as in `Frame`.
struct Lighting {
    first_listed: u32,
    count: u32,
    has_all: bool,  // whether the tile has every light in view, and so needs no list
    ambient: vec3<f32>,
    fog_colour: vec3<f32>,
    fog_density: f32,
    exposure: f32,
    camera_cell: vec2<i32>,
    shadow_texel: vec2<f32>,
    low: vec3<f32>,
    high: vec3<f32>,
}

fn lighting_of(tile: u32, list: u32, count: u32) -> Lighting {
    return Lighting(
        list_start(tile, list),
        count,
        count == frame.light_count,
        frame.ambient,
        frame.fog_colour,
        frame.fog_density,
        frame.exposure,
        frame.camera_cell,
        frame.shadow_texel,
        frame.lit_low,
        frame.lit_high,
    );
}

// A point that takes light, and its place in the shadow maps, which is the same in every light's.
struct Receiver {
    point: vec3<f32>,
    normal: vec3<f32>,
    page: vec3<i32>,     // its cell and its layer
    texel: vec2<f32>,    // its place within the page
    height: f32,         // its height in the layer, from 0 at the first channel to 3 at the last
}

fn receiver_at(lighting: Lighting, point: vec3<f32>, normal: vec3<f32>) -> Receiver {
    // A ceiling takes the sample below it, since the one at its own height may be on a thin roof.
    let away: vec3<f32> = vec3(normal.xy * CLEARANCE, min(normal.z, 0.0) * SAMPLE_RISE);
    let at: vec3<f32> = clamp(point + away, lighting.low, lighting.high);
    let layer: f32 = at.z * (1.0 / LAYER_HEIGHT);
    let halves: vec2<f32> = 2.0 * fract(at.xy);
    let within: vec2<f32> = fract(halves) * f32(QUARTER_SAMPLES - 1u) + 0.5;
    return Receiver(
        point,
        normal,
        vec3<i32>(floor(vec3(at.xy, layer))),
        floor(halves) * f32(QUARTER_SAMPLES) + within,
        3.0 * fract(layer),
    );
}

// How much of a light a receiver can see, from 0 to 1.
fn visibility(lighting: Lighting, light: Light, it: Receiver) -> f32 {
    if light.page_strides.x < 0 {
        return 1.0;
    }
    if TRACES_SHADOWS {
        if light.page_strides.x == 0 {
            let clear: vec3<f32> = it.point + it.normal * CLEARANCE;
            return trace_shadow(clear.xy, vec4(clear.z), light.position).x;
        }
    }
    let page: i32 = light.page_at_origin + it.page.x + dot(it.page.yz, light.page_strides);
    let texel: vec2<f32> = vec2<f32>(vec2<i32>(page_corner(u32(page)))) + it.texel;
    let at: vec2<f32> = texel * lighting.shadow_texel;
    let seen: vec4<f32> = textureSampleLevel(shadow_maps, shadow_sampler, at, 0.0);
    return dot(seen, max(1.0 - abs(it.height - vec4(0.0, 1.0, 2.0, 3.0)), vec4(0.0)));
}

fn listed_light(lighting: Lighting, listed: u32) -> Light {
    return lights[select(lists[lighting.first_listed + listed], listed, lighting.has_all)];
}

// The light that one of the tile's lights adds at a receiver.
fn shine(lighting: Lighting, listed: u32, it: Receiver) -> vec3<f32> {
    let light: Light = listed_light(lighting, listed);
    let way: vec3<f32> = light.position - it.point;
    let squared: f32 = dot(way, way);
    let spent: f32 = squared / (light.radius * light.radius);
    if spent >= 1.0 {
        return vec3(0.0);
    }
    let falloff: f32 = (1.0 - spent) * (1.0 - spent) / (1.0 + 4.0 * spent);
    // Half the light arrives at a glancing angle, as if it had bounced about.
    let facing: f32 = 0.5 + 0.5 * max(dot(way, it.normal) * inverseSqrt(squared + 1e-6), -0.5);
    return light.colour * (LIGHT_GAIN * falloff * facing * visibility(lighting, light, it));
}

fn light_at(lighting: Lighting, point: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let receiver: Receiver = receiver_at(lighting, point, normal);
    var total: vec3<f32> = lighting.ambient;
    for (var listed: u32 = 0u; listed < lighting.count; listed++) {
        total += shine(lighting, listed, receiver);
    }
    if HAS_SUN {
        let beam: Beam = beam_through(point, normal);
        let seen: f32 = is_reached(beam, vec2<i32>(beam.texel));
        total += atmosphere.sun_colour * (sun_facing(normal) * seen);
    }
    return total;
}

// The light at a point, and where it comes from.
struct Incident {
    colour: vec3<f32>,
    // The lights' directions, each weighted by its share of the colour. It is short where they are
    // faint, or are on all sides.
    way: vec3<f32>,
}

// It leaves out the sun.
fn incident_at(lighting: Lighting, point: vec3<f32>, normal: vec3<f32>) -> Incident {
    let receiver: Receiver = receiver_at(lighting, point, normal);
    var total: Incident = Incident(lighting.ambient, vec3(0.0));
    for (var listed: u32 = 0u; listed < lighting.count; listed++) {
        let arriving: vec3<f32> = shine(lighting, listed, receiver);
        let way: vec3<f32> = listed_light(lighting, listed).position - point;
        total.colour += arriving;
        total.way += way * (dot(arriving, vec3(1.0)) * inverseSqrt(dot(way, way) + 1e-6));
    }
    return Incident(total.colour, total.way / max(dot(total.colour, vec3(1.0)), 1e-6));
}

// How far above or below a point a cell turns solid. A low step counts as some way off.
fn gap_to_solid(cell: Clearance, height: f32, normal: vec3<f32>) -> f32 {
    let ground: f32 = cell.ground - height;
    let ceiling: f32 = cell.ceiling - height;
    let on_wall: f32 = min(max(-ground, 0.0), select(ceiling, FAR, ceiling < -0.01));
    let standing_out: f32 = select(max(-ceiling, ground), ground, normal.z > 0.0);
    return select(max(CORNER_REACH - 2.0 * standing_out, 0.0), on_wall, normal.z == 0.0);
}

// The squared distance to what is solid in one of the four cells round the nearest corner of the
// grid. `side` says which, as -1 or 1 along each axis.
fn reach_of(lighting: Lighting, point: vec3<f32>, normal: vec3<f32>, side: vec2<f32>) -> f32 {
    let corner: vec2<f32> = round(point.xy);
    let cell: vec2<i32> = lighting.camera_cell + vec2<i32>(corner) - vec2<i32>(side < vec2(0.0));
    let aside: vec2<f32> = max((corner - point.xy) * side, vec2(0.0));
    let way: vec3<f32> = vec3(aside, gap_to_solid(clearance_of(cell), point.z, normal));
    // A wall is not shaded by the cells that it is the face of. A door stands well within its own.
    let is_behind: bool = dot(side, normal.xy) < 0.0 && dot(corner - point.xy, normal.xy) < 0.01;
    return select(dot(way, way), FAR, is_behind);
}

// Ambient occlusion: a surface is darker near whatever stands out from it.
fn corner_shade(lighting: Lighting, point: vec3<f32>, normal: vec3<f32>) -> f32 {
    var squared: f32 = reach_of(lighting, point, normal, vec2(-1.0, -1.0));
    squared = min(squared, reach_of(lighting, point, normal, vec2(1.0, -1.0)));
    squared = min(squared, reach_of(lighting, point, normal, vec2(-1.0, 1.0)));
    squared = min(squared, reach_of(lighting, point, normal, vec2(1.0, 1.0)));
    let closeness: f32 = max(1.0 - sqrt(squared) / CORNER_REACH, 0.0);
    return 1.0 - CORNER_DARKNESS * closeness * closeness;
}

// Light that changes evenly down a few rows.
struct LightRamp {
    bottom: f32,
    at_bottom: vec3<f32>,
    a_row: vec3<f32>,
}

const NO_LIGHT: LightRamp = LightRamp(0.0, vec3(1.0), vec3(0.0));

fn light_ramp(top: f32, at_top: vec3<f32>, bottom: f32, at_bottom: vec3<f32>) -> LightRamp {
    return LightRamp(bottom, at_bottom, (at_bottom - at_top) * (1.0 / max(bottom - top, 1e-3)));
}

fn light_on(ramp: LightRamp, row: f32) -> vec3<f32> {
    return ramp.at_bottom + ramp.a_row * (row - ramp.bottom);
}

// A texel as the camera sees it. `colour` has its glow last, and is multiplied by `coverage`.
fn as_seen(
    lighting: Lighting,
    colour: vec4<f32>,
    coverage: f32,
    light: vec3<f32>,
    fog: f32,
) -> vec3<f32> {
    var lit: vec3<f32> = colour.rgb;
    if IS_HDR {
        lit *= mix(light, vec3(GLOW_GAIN), colour.a / coverage);
        return mix(lit, lighting.fog_colour * coverage, min(fog, 1.0));
    }
    if IS_LIT {
        lit *= mix(light, vec3(1.0), colour.a / coverage);
    }
    return min(mix(lit, lighting.fog_colour * coverage, min(fog, 1.0)), vec3(coverage));
}
