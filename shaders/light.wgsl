// Samples the light along each column: up its wall, and at a ladder of depths in front of it.
// Pixels blend two samples of their own column. Both lie in plain view of the camera, so no light
// is ever blended through a wall, and the cost does not depend on the size of the map.
//
// Places here are measured from the camera's cell.
//
// Includes: tiles

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> tiles: array<u32>;
@group(0) @binding(2) var<storage, read> materials: array<Material>;
@group(0) @binding(3) var<storage, read> columns: array<Column>;
@group(0) @binding(4) var<storage, read> lights: array<Light>;
@group(0) @binding(5) var<storage, read_write> light_samples: array<u32>;

// Half the width of a light, in tiles. It is what softens shadows.
const LIGHT_SIZE: f32 = 0.2;
const LIGHT_GAIN: f32 = 1.7;
// How far from a wall it is sampled, so as not to stand in its own shadow.
const CLEARANCE: f32 = 0.004;
const CORNER_REACH: f32 = 0.45;
const CORNER_DARKNESS: f32 = 0.45;
const NOTHING: vec4<f32> = vec4(1e9, 1e9, 1e9, 1e9);

// Three points above one spot of the floor. They share its shadows.
struct Receivers {
    spot: vec2<f32>,
    heights: vec3<f32>,
    // Out of the wall that they are on. Zero for the floor, the ceiling and something upright.
    normal: vec2<f32>,
}

// The lowest and highest corner of what blocks light in a cell, or NOTHING.
fn blocker(view: Frame, cell: vec2<i32>) -> vec4<f32> {
    let tile: u32 = tile_at(view, cell);
    var bounds: vec4<f32> = vec4(0.0, 0.0, 1.0, 1.0);
    var blocks: bool = tile != 0u;
    if HAS_PARTS && blocks {
        bounds = materials[tile - 1u].bounds;
        blocks = materials[tile - 1u].kind <= PART;
    }
    return select(NOTHING, bounds + vec2<f32>(cell).xyxy, blocks);
}

// How much of a light can be seen from a spot, from 0 to 1.
//
// The light is a line across the beam's main axis, and `seen` is the part of it that is still in
// view, from -1 to 1. Each blocker cuts an exact piece off one end, so nothing leaks.
fn visibility(view: Frame, spot: vec2<f32>, light: vec2<f32>) -> f32 {
    // From here on, x is the main axis.
    let is_turned: bool = abs(light.y - spot.y) > abs(light.x - spot.x);
    let start: vec2<f32> = select(spot, spot.yx, is_turned);
    let way: vec2<f32> = select(light, light.yx, is_turned) - start;
    let per_x: f32 = select(-1.0, 1.0, way.x >= 0.0) / max(abs(way.x), 1e-6);
    let edges: vec2<f32> = way.y + vec2(-LIGHT_SIZE, LIGHT_SIZE);

    var seen: vec2<f32> = vec2(-1.0, 1.0);
    let first: i32 = i32(floor(min(start.x, start.x + way.x)));
    let last: i32 = i32(floor(max(start.x, start.x + way.x)));
    for (var x: i32 = first; x <= last && seen.x < seen.y; x++) {
        // `along` runs from 0 at the spot to 1 at the light.
        let along: vec2<f32> = saturate((f32(x) + vec2(0.0, 1.0) - start.x) * per_x);
        let top: f32 = start.y + min(along.x * edges.x, along.y * edges.x);
        let bottom: f32 = start.y + max(along.x * edges.y, along.y * edges.y);
        for (var y: i32 = i32(floor(top)); y <= i32(floor(bottom)); y++) {
            let found: vec4<f32> = blocker(view, select(vec2(x, y), vec2(y, x), is_turned));
            let box: vec4<f32> = select(found, found.yxwz, is_turned) - start.xyxy;
            let span: vec2<f32> = box.xz * per_x;
            let is_between: bool = max(span.x, span.y) > 0.0 && min(span.x, span.y) < 1.0;
            let scale: vec2<f32> = 1.0 / clamp(span, vec2(1e-6), vec2(1.0));
            let low: f32 = (min(box.y * scale.x, box.y * scale.y) - way.y) / LIGHT_SIZE;
            let high: f32 = (max(box.w * scale.x, box.w * scale.y) - way.y) / LIGHT_SIZE;
            if is_between && high > seen.x && low < seen.y {
                seen = select(vec2(high, seen.y), vec2(seen.x, low), low - seen.x > seen.y - high);
            }
        }
    }
    return smoothstep(0.0, 2.0, seen.y - seen.x);
}

fn corner_shade(distance: vec3<f32>) -> vec3<f32> {
    let closeness: vec3<f32> = saturate(1.0 - distance / CORNER_REACH);
    return 1.0 - CORNER_DARKNESS * closeness * closeness;
}

// How much the corners around them darken each receiver.
fn openness(view: Frame, receivers: Receivers) -> vec3<f32> {
    let is_wall: bool = any(receivers.normal != vec2(0.0));
    // Only the cells around the nearest corner of the grid are within reach.
    let corner: vec2<i32> = vec2<i32>(round(receivers.spot));
    var nearest: f32 = CORNER_REACH;
    for (var index: i32 = 0; index < 4; index++) {
        let box: vec4<f32> =
            blocker(view, corner - vec2(index & 1, index >> 1u)) - receivers.spot.xyxy;
        let stands_out: bool =
            max(dot(box.xy, receivers.normal), dot(box.zw, receivers.normal)) > 0.0;
        let distance: f32 = length(clamp(vec2(0.0), box.xy, box.zw));
        nearest = select(nearest, min(nearest, distance), stands_out || !is_wall);
    }
    let beside: vec3<f32> = corner_shade(vec3(nearest));
    let above: vec3<f32> = select(corner_shade(1.0 - receivers.heights), vec3(1.0), HAS_SKY);
    return select(vec3(beside.xy, 1.0), beside * above * corner_shade(receivers.heights), is_wall);
}

// A column of the result for each receiver.
fn illuminate(view: Frame, receivers: Receivers) -> mat3x3<f32> {
    let is_wall: bool = any(receivers.normal != vec2(0.0));
    // Sprites and windows show the side that is turned to the camera.
    let to_camera: vec2<f32> = normalize(view.camera_offset - receivers.spot + 1e-5);
    var total: mat3x3<f32> = mat3x3(view.ambient, view.ambient, view.ambient);
    for (var index: u32 = 0u; index < view.light_count; index++) {
        let position: vec2<f32> = lights[index].position.xy - vec2<f32>(view.camera_cell);
        let radius: f32 = lights[index].radius;
        let way: vec2<f32> = position - receivers.spot;
        if dot(way, way) < radius * radius {
            let light: Light = lights[index];
            let rise: vec3<f32> = light.position.z - receivers.heights;
            let squared: vec3<f32> = dot(way, way) + rise * rise;
            let spent: vec3<f32> = saturate(squared / (radius * radius));
            let falloff: vec3<f32> = (1.0 - spent) * (1.0 - spent) / (1.0 + 4.0 * spent);
            let on_planes: vec3<f32> = vec3(abs(rise.xy), dot(way, to_camera));
            let head_on: vec3<f32> = select(on_planes, vec3(dot(way, receivers.normal)), is_wall);
            // Half the light arrives at a glancing angle, as if it had bounced about.
            let facing: vec3<f32> =
                0.5 + 0.5 * max(head_on * inverseSqrt(squared + 1e-6), vec3(-0.5));
            let share: vec3<f32> = falloff * facing * visibility(view, receivers.spot, position);
            let colour: vec3<f32> = light.colour * LIGHT_GAIN;
            total += mat3x3(colour * share.x, colour * share.y, colour * share.z);
        }
    }
    let open: vec3<f32> = openness(view, receivers);
    return mat3x3(total[0] * open.x, total[1] * open.y, total[2] * open.z);
}

// Ten bits a channel, of which 256 is 1.
fn pack_light(light: vec3<f32>) -> u32 {
    let steps: vec3<u32> = vec3<u32>(min(light * 256.0 + 0.5, vec3(1023.0)));
    return steps.x | (steps.y << 10u) | (steps.z << 20u);
}

// Several invocations may share a column, each taking every nth sample.
@compute @workgroup_size(WORKGROUP_SIZE)
fn sample_light(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    if id.x >= view.size.x {
        return;
    }
    let wall: Column = columns[id.x];
    let wall_samples: u32 = WALL_SAMPLES * select(1u, 2u, wall.edge_share > 0.0);
    let farthest: u32 = u32(sample_at_depth(wall.depth));
    let nearest: u32 = u32(sample_at_depth(min(view.nearest_lit, wall.depth))) + 1u;

    for (var job: u32 = id.y; job <= wall_samples + nearest - farthest; job += workgroups.y) {
        let is_wall: bool = job < wall_samples;
        let depth_sample: u32 = nearest - min(job - wall_samples, nearest);
        let wall_row: u32 = select(0u, job / WALL_SAMPLES, is_wall);
        let hit: Column = columns[column_index(view, wall_row, id.x)];
        let normal: vec2<f32> = vec2<f32>(vec2(hit.face) == vec2(WEST, NORTH))
            - vec2<f32>(vec2(hit.face) == vec2(EAST, SOUTH));
        let before_wall: f32 = clamp(depth_at_sample(depth_sample), 0.0, hit.depth);
        let depth: f32 = select(before_wall, hit.depth, is_wall);

        let steps_up: vec3<f32> = f32(job % WALL_SAMPLES * 3u) + vec3(0.0, 1.0, 2.0);
        let wall_heights: vec3<f32> = steps_up / f32(WALL_SAMPLES * 3u - 1u);
        let light: mat3x3<f32> = illuminate(view, Receivers(
            view.camera_offset + ray_at(view, hit.slope) * depth + normal * CLEARANCE,
            select(vec3(0.0, 1.0, 0.4), wall_heights, is_wall),
            select(vec2(0.0), normal, is_wall),
        ));
        let row: u32 = 3u * select(2u * WALL_SAMPLES + depth_sample, job, is_wall);
        light_samples[column_index(view, row, id.x)] = pack_light(light[0]);
        light_samples[column_index(view, row + 1u, id.x)] = pack_light(light[1]);
        light_samples[column_index(view, row + 2u, id.x)] = pack_light(light[2]);
    }
}
