// Darkens the floor under each nearby sprite, so that it stands on something. At high quality a
// sprite also hides the sun with its own outline. One invocation takes a short strip of one column.
//
// Includes: spans, atlas, decals

struct Caster {
    covered: vec4<u32>,  // the pixels that its shadows can fall on
    outline: vec4<f32>,  // the corners of what is not empty in its picture, from 0 to 1
    ground: vec4<f32>,   // the corners of the ground that they can fall on, in the sun's axes
    foot: vec3<f32>,     // the middle of its picture's lower edge
    size: f32,
    picture: Picture,
    strength: f32,       // 1, or less as it fades out with distance
}

// How much light the middle of a contact shadow loses.
const CONTACT_DARKNESS: f32 = 0.6;
// A contact shadow's radius, in widths of the outline.
const CONTACT_RADIUS: f32 = 0.6;
// A contact shadow falls no further than this below a sprite, and one in the sun than this.
const CONTACT_DROP: f32 = 1.0;
const SHADOW_DROP: f32 = 4.0;
// The width of a shadow's blurred edge, for each cell that it is from the sprite.
const PENUMBRA: f32 = 0.02;

@group(0) @binding(47) var<storage, read> casters: array<Caster>;

fn decal_count() -> u32 {
    return atmosphere.caster_count;
}

fn covered_by(index: u32) -> vec4<u32> {
    return casters[index].covered;
}

fn may_reach(index: u32, ground: vec4<f32>) -> bool {
    let own: vec4<f32> = casters[index].ground;
    return all(ground.xy < own.zw) && all(ground.zw > own.xy);
}

fn contact_shadow(it: Caster, spot: Spot) -> f32 {
    let radius: f32 = CONTACT_RADIUS * (it.outline.z - it.outline.x) * it.size;
    let aside: vec2<f32> = (spot.point.xy - it.foot.xy) / radius;
    let within: f32 = saturate(1.0 - dot(aside, aside));
    let gap: f32 = it.foot.z + (1.0 - it.outline.w) * it.size - spot.point.z;
    let nearness: f32 = saturate(1.0 - gap / CONTACT_DROP) * step(-0.05, gap);
    return CONTACT_DARKNESS * within * within * nearness * saturate(spot.normal.z);
}

// The sprite is taken to face the sun, which then always sees its whole width.
fn hidden_sun(it: Caster, spot: Spot) -> f32 {
    let slant: f32 = max(length(atmosphere.sun_slant), 1e-3);
    let away: vec3<f32> = spot.point - it.foot;
    let behind: f32 = -in_sun_axes(away.xy).x;
    let across: f32 = in_sun_axes(away.xy).y;
    let uv: vec2<f32> = vec2(0.5, 1.0) + vec2(across, -away.z - behind / slant) / it.size;
    if behind <= 0.0 || any(uv <= it.outline.xy) || any(uv >= it.outline.zw) {
        return 0.0;
    }
    let blur: vec2<f32> = vec2(PENUMBRA * (behind + 0.5) / it.size);
    let lookup: Lookup = look_up_inside(it.picture, crisp_filtering(), uv, blur);
    // A flame casts no shadow.
    let solid: f32 = saturate(sample_coverage(lookup) - sample_colour(lookup).a);
    return solid * saturate(SHADOW_DROP + away.z);
}

fn apply_decal(index: u32, spot: Spot, untouched: Falling, before: Falling) -> Falling {
    let it: Caster = casters[index];
    let left: f32 = 1.0 - it.strength * contact_shadow(it, spot);
    var light: Falling = Falling(before.colour * left, before.sun * left);
    if IS_HIGH {
        if HAS_SUN && light.sun > 0.0 {
            light.sun *= 1.0 - it.strength * hidden_sun(it, spot);
        }
    }
    return light;
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn sprite_shadows(@builtin(global_invocation_id) id: vec3<u32>) {
    apply_decals(id.x, strip_rows(id.y));
}
