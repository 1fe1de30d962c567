// Samples the light up each column's wall, and at a ladder of depths before it along every eighth
// column. Pixels blend the samples around them. All lie in plain view of the camera, so no light
// is ever blended through a wall, and the cost does not depend on the size of the map.
//
// Places here are measured from the camera's cell.
//
// Includes: tiles, shadows

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var lights: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(3) var wall_light: texture_storage_2d<r32uint, write>;
@group(0) @binding(4) var depth_light: texture_storage_2d<r32uint, write>;

const LIGHT_GAIN: f32 = 1.7;
// How far from a wall its light is sampled, so that the wall does not stand in its own shadow.
const CLEARANCE: f32 = 0.004;
const CORNER_REACH: f32 = 0.45;
const CORNER_DARKNESS: f32 = 0.45;
// The heights at which light is sampled for the floor, the ceiling, and something upright.
const RECEIVER_HEIGHTS: vec3<f32> = vec3(0.0, 1.0, 0.4);

// A light as one spot gets it.
struct Beam {
    way: vec2<f32>,     // the vector from the spot to the light
    height: f32,
    reach: f32,         // one over its radius squared
    colour: vec3<f32>,  // its colour, less what is in shadow
}

fn load_light(view: Frame, index: u32) -> Light {
    let place: vec4<f32> = bitcast<vec4<f32>>(textureLoad(lights, in_table(2u * index)));
    let colour: vec4<f32> = bitcast<vec4<f32>>(textureLoad(lights, in_table(2u * index + 1u)));
    return Light(vec3(place.xy - vec2<f32>(view.camera_cell), place.z), place.w, colour.rgb);
}

// The first light from `first` on that reaches the spot. This loop is short, so a software adapter
// passes over the others without running the code for their shadows.
fn next_light(view: Frame, spot: vec2<f32>, first: u32) -> u32 {
    var found: u32 = view.light_count;
    for (var index: u32 = first; index < found; index++) {
        let light: Light = load_light(view, index);
        let way: vec2<f32> = light.position.xy - spot;
        found = select(found, index, dot(way, way) < light.radius * light.radius);
        if index + 1u >= found {
            break;
        }
    }
    return found;
}

fn trace(view: Frame, spot: vec2<f32>, index: u32) -> Beam {
    let light: Light = load_light(view, index);
    let colour: vec3<f32> = light.colour * (LIGHT_GAIN * visibility(view, spot, light.position.xy));
    let reach: f32 = 1.0 / (light.radius * light.radius);
    return Beam(light.position.xy - spot, light.position.z, reach, colour);
}

// The light that a beam adds at three heights, each as a column of the result. `head_on` is how far
// the light stands out from the surface at each.
fn shine(beam: Beam, heights: vec3<f32>, head_on: vec3<f32>) -> mat3x3<f32> {
    let rise: vec3<f32> = beam.height - heights;
    let squared: vec3<f32> = dot(beam.way, beam.way) + rise * rise;
    let spent: vec3<f32> = min(squared * beam.reach, vec3(1.0));
    let falloff: vec3<f32> = (1.0 - spent) * (1.0 - spent) / (1.0 + 4.0 * spent);
    // Half the light arrives at a glancing angle, as if it had bounced about.
    let facing: vec3<f32> = 0.5 + 0.5 * max(head_on * inverseSqrt(squared + 1e-6), vec3(-0.5));
    let share: vec3<f32> = falloff * facing;
    return mat3x3(beam.colour * share.x, beam.colour * share.y, beam.colour * share.z);
}

// Ambient occlusion at a distance from a corner. A negative distance carries the curve on a little
// way into the wall.
fn corner_shade(distance: vec3<f32>) -> vec3<f32> {
    let closeness: vec3<f32> = clamp(1.0 - distance / CORNER_REACH, vec3(0.0), vec3(1.4));
    return 1.0 - CORNER_DARKNESS * closeness * closeness;
}

// How far a spot is from any wall other than the one that `normal` comes out of, if it is not zero.
fn distance_to_corner(view: Frame, spot: vec2<f32>, normal: vec2<f32>) -> f32 {
    // Only the cells around the nearest corner of the grid are within reach.
    let corner: vec2<i32> = vec2<i32>(round(spot));
    var nearest: f32 = CORNER_REACH;
    for (var index: i32 = 0; index < 4; index++) {
        let box: vec4<f32> = blocker(view, corner - vec2(index & 1, index >> 1u)) - spot.xyxy;
        let stands_out: bool = max(dot(box.xy, normal), dot(box.zw, normal)) > 0.0;
        let distance: f32 = length(clamp(vec2(0.0), box.xy, box.zw));
        nearest = select(nearest, min(nearest, distance), stands_out || all(normal == vec2(0.0)));
        if index == 3 {
            break;
        }
    }
    return nearest;
}

fn normal_of(face: u32) -> vec2<f32> {
    return vec2<f32>(vec2(face) == vec2(WEST, NORTH)) - vec2<f32>(vec2(face) == vec2(EAST, SOUTH));
}

// Packs light into ten bits a channel, of which 256 is 1.
fn pack_light(light: vec3<f32>) -> vec4<u32> {
    let steps: vec3<u32> = vec3<u32>(min(vec3<i32>(light * 256.0 + 0.5), vec3(1023)));
    return vec4(steps.x | (steps.y << 10u) | (steps.z << 20u));
}

fn wall_heights(first: u32) -> vec3<f32> {
    return (f32(first) + vec3(0.0, 1.0, 2.0)) / f32(WALL_SAMPLES - 1u);
}

fn store_on_wall(id: vec2<u32>, first: u32, light: mat3x3<f32>, beside: vec3<f32>) {
    let heights: vec3<f32> = wall_heights(first);
    let above: vec3<f32> = select(corner_shade(1.0 - heights), vec3(1.0), HAS_SKY);
    let open: vec3<f32> = beside * above * corner_shade(heights);
    let row: u32 = id.y * WALL_SAMPLES + first;
    textureStore(wall_light, vec2(id.x, row), pack_light(light[0] * open.x));
    textureStore(wall_light, vec2(id.x, row + 1u), pack_light(light[1] * open.y));
    textureStore(wall_light, vec2(id.x, row + 2u), pack_light(light[2] * open.z));
}

// An invocation for each wall of the column buffer. All its heights share their shadows. They are
// written out, because an array that is indexed by a variable does not stay in registers.
@compute @workgroup_size(WORKGROUP_SIZE)
fn light_walls(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Frame = frame;
    let x: u32 = own_column(view, id.x, 1u);
    if x >= view.panel_count * PANEL_COLUMNS || (id.y > 0u && columns[x].edge_share == 0.0) {
        return;
    }
    let wall: Column = columns[column_index(view, id.y, x)];
    let normal: vec2<f32> = normal_of(wall.face);
    let spot: vec2<f32> =
        view.camera_offset + ray_at(view, wall.slope) * wall.depth + normal * CLEARANCE;

    let ambient: mat3x3<f32> = mat3x3(view.ambient, view.ambient, view.ambient);
    var total: array<mat3x3<f32>, 6> = array(ambient, ambient, ambient, ambient, ambient, ambient);
    var index: u32 = next_light(view, spot, 0u);
    while index < view.light_count {
        let beam: Beam = trace(view, spot, index);
        let head_on: vec3<f32> = vec3(dot(beam.way, normal));
        total[0] += shine(beam, wall_heights(0u), head_on);
        total[1] += shine(beam, wall_heights(3u), head_on);
        total[2] += shine(beam, wall_heights(6u), head_on);
        total[3] += shine(beam, wall_heights(9u), head_on);
        total[4] += shine(beam, wall_heights(12u), head_on);
        total[5] += shine(beam, wall_heights(15u), head_on);
        index = next_light(view, spot, index + 1u);
        if index >= view.light_count {
            break;
        }
    }
    let beside: vec3<f32> = corner_shade(vec3(distance_to_corner(view, spot, normal)));
    store_on_wall(vec2(x, id.y), 0u, total[0], beside);
    store_on_wall(vec2(x, id.y), 3u, total[1], beside);
    store_on_wall(vec2(x, id.y), 6u, total[2], beside);
    store_on_wall(vec2(x, id.y), 9u, total[3], beside);
    store_on_wall(vec2(x, id.y), 12u, total[4], beside);
    store_on_wall(vec2(x, id.y), 15u, total[5], beside);
}

// A ray, as far as its wall.
struct Sight {
    ray: vec2<f32>,
    depth: f32,
    normal: vec2<f32>,
}

fn load_sight(view: Frame, x: u32) -> Sight {
    return Sight(ray_at(view, ray_slope(view, x)), columns[x].depth, normal_of(columns[x].face));
}

// Of the columns that blend the samples of column `x`, the one that sees farthest.
fn deepest_near(view: Frame, x: u32) -> u32 {
    var deepest: u32 = 0u;
    var depth: f32 = 0.0;
    let end: u32 = min(x + LIGHT_COLUMNS, view.panel_count * PANEL_COLUMNS);
    for (var other: u32 = max(x, LIGHT_COLUMNS) - LIGHT_COLUMNS; other < end; other++) {
        let found: f32 = columns[other].depth;
        deepest = select(deepest, other, found > depth);
        depth = max(depth, found);
    }
    return deepest;
}

// The light for each receiver at a depth along a ray. A sample beyond the wall is taken at its
// foot, and darkened as if the floor went on. Blending with it then gives the right shade at the
// foot, wherever that falls between two depths.
fn light_along(view: Frame, sight: Sight, depth: f32) -> mat3x3<f32> {
    let past: f32 = max(depth - sight.depth, 0.0);
    let away: vec2<f32> = sight.ray * (depth - past) + sight.normal * CLEARANCE;
    let spot: vec2<f32> = view.camera_offset + away;
    // Sprites and windows show the side that is turned to the camera.
    let to_camera: vec2<f32> = -normalize(sight.ray);

    var total: mat3x3<f32> = mat3x3(view.ambient, view.ambient, view.ambient);
    var index: u32 = next_light(view, spot, 0u);
    while index < view.light_count {
        let beam: Beam = trace(view, spot, index);
        let head_on: vec3<f32> =
            vec3(abs(beam.height - RECEIVER_HEIGHTS.xy), dot(beam.way, to_camera));
        total += shine(beam, RECEIVER_HEIGHTS, head_on);
        index = next_light(view, spot, index + 1u);
        if index >= view.light_count {
            break;
        }
    }
    let inside: f32 = past * abs(dot(sight.ray, sight.normal));
    let open: f32 = corner_shade(vec3(distance_to_corner(view, spot, vec2(0.0)) - inside)).x;
    return mat3x3(total[0] * open, total[1] * open, total[2]);
}

// Several invocations may share a column, each taking every nth depth.
@compute @workgroup_size(WORKGROUP_SIZE)
fn light_depths(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    let x: u32 = id.x * LIGHT_COLUMNS;
    if x >= view.size.x + LIGHT_COLUMNS {
        return;
    }
    let own: Sight = load_sight(view, min(x, view.panel_count * PANEL_COLUMNS - 1u));
    let deepest: Sight = load_sight(view, deepest_near(view, x));
    let nearest: i32 = i32(sample_at_depth(view.nearest_lit)) + 1;
    let farthest: i32 = min(i32(sample_at_depth(deepest.depth)), nearest - 1);
    let own_farthest: i32 = i32(sample_at_depth(own.depth));

    for (var sample: i32 = nearest - i32(id.y); sample >= farthest; sample -= i32(workgroups.y)) {
        // Beyond its own wall, a column stands in for the neighbours that see past it.
        var sight: Sight = own;
        if sample < own_farthest {
            sight = deepest;
        }
        let light: mat3x3<f32> = light_along(view, sight, max(depth_at_sample(u32(sample)), 0.0));
        let row: u32 = 3u * u32(sample);
        textureStore(depth_light, vec2(id.x, row), pack_light(light[0]));
        textureStore(depth_light, vec2(id.x, row + 1u), pack_light(light[1]));
        textureStore(depth_light, vec2(id.x, row + 2u), pack_light(light[2]));
    }
}
