// Traces the shadows round each light into its shadow map, so that a pixel needs only one filtered
// lookup for each light. One workgroup fills one page.
//
// The maps lie in the world and not in the picture. So their cost is the same at any resolution,
// and a light that stays put keeps its map until a door or a lift moves within its reach.
//
// Includes: grid, shadows

// One light's map, to be filled.
struct ShadowJob {
    light: vec3<f32>,
    radius: f32,
    first: vec3<i32>,  // its first cell, and its first layer
    first_page: u32,
    count: vec3<u32>,  // cells each way, and layers
}

@group(0) @binding(21) var<storage, read> shadow_jobs: array<ShadowJob>;
@group(0) @binding(22) var new_shadow_maps: texture_storage_2d<rgba8unorm, write>;

// Moves heights that are inside something solid to its surface. A floor that lies between two
// samples is then not darkened by the one beneath it.
fn in_the_open(heights: vec4<f32>, contents: u32) -> vec4<f32> {
    let sector: Sector = sectors[sector_index(contents)];
    let is_wall: bool = materials[material_index(contents)].kind == WALL;
    let ground: f32 = select(sector.floor, sector.top, is_wall);
    let raised: vec4<f32> = max(heights, vec4(ground + CLEARANCE));
    let under: vec4<f32> = min(raised, vec4(sector.ceiling - CLEARANCE));
    let over: vec4<f32> = max(heights, vec4(sector.roof + CLEARANCE));
    return select(under, over, heights >= vec4((sector.ceiling + sector.roof) / 2.0));
}

@compute @workgroup_size(PAGE_SIZE, PAGE_SIZE)
fn shadow_maps(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(local_invocation_id) texel: vec3<u32>,
) {
    let job: ShadowJob = shadow_jobs[group.z];
    let place: vec3<u32> = vec3(group.x % job.count.x, group.x / job.count.x, group.y);
    if any(place >= job.count) {
        return;
    }
    let at: vec3<i32> = job.first + vec3<i32>(place);
    let quarter: vec2<f32> = vec2<f32>(texel.xy / QUARTER_SAMPLES);
    let within: vec2<f32> = vec2<f32>(texel.xy % QUARTER_SAMPLES) / f32(QUARTER_SAMPLES - 1u);
    let inset: vec2<f32> = mix(vec2(CLEARANCE), vec2(0.5 - CLEARANCE), within);
    let spot: vec2<f32> = vec2<f32>(at.xy) + quarter / 2.0 + inset;
    let heights: vec4<f32> = f32(at.z) * LAYER_HEIGHT + vec4(0.0, 1.0, 2.0, 3.0) * SAMPLE_RISE;

    var seen: vec4<f32> = vec4(0.0);
    let rise: f32 = job.light.z - clamp(job.light.z, heights.x, heights.w);
    // The margin takes in every sample that a lit pixel can blend.
    if length(vec3(job.light.xy - spot, rise)) < job.radius + 0.25 {
        seen = trace_shadow(spot, in_the_open(heights, contents_of(at.xy)), job.light);
    }
    let page: u32 = job.first_page + (place.z * job.count.y + place.y) * job.count.x + place.x;
    textureStore(new_shadow_maps, page_corner(page) + texel.xy, seen);
}
