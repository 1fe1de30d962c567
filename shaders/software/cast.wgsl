// Casts one ray a column through the tile grid, and records the wall that it hits and the windows
// that it passes. For smooth edges it also tries four more rays across the column's width.
//
// Includes: tiles, texels

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> columns: array<Column>;

const EDGE_RAYS: u32 = 4u;

struct Ray {
    slope: f32,
    direction: vec2<f32>,
    // A ray along an axis counts as ascending on the other one, where the gap is never zero.
    ascending: vec2<bool>,
    depth_a_cell: vec2<f32>,
}

struct Hit {
    depth: f32,
    is_along_x: bool,  // the ray came through a face that looks west or east
    cell: vec2<i32>,   // counted from the camera's cell
    tile: u32,
    jamb: u32,         // the jamb texture of the cell before, or NO_TEXTURE
    window_count: u32,
}

fn make_ray(view: Frame, slope: f32) -> Ray {
    let direction: vec2<f32> = ray_at(view, slope);
    return Ray(slope, direction, direction >= vec2(0.0), 1.0 / max(abs(direction), vec2(1e-20)));
}

// Where the ray meets a part of the hit's cell. The depth is negative if it misses.
fn meet_part(view: Frame, ray: Ray, bounds: vec4<f32>, hit: Hit) -> Hit {
    let scale: vec2<f32> = select(-ray.depth_a_cell, ray.depth_a_cell, ray.ascending);
    let low: vec2<f32> = (vec2<f32>(hit.cell) + bounds.xy - view.camera_offset) * scale;
    let high: vec2<f32> = (vec2<f32>(hit.cell) + bounds.zw - view.camera_offset) * scale;
    let enters: vec2<f32> = min(low, high);
    let leaves: vec2<f32> = max(low, high);
    let depth: f32 = max(enters.x, enters.y);
    let meets: bool = depth <= min(leaves.x, leaves.y);
    let is_along_x: bool = enters.x > enters.y;
    let met: f32 = select(-1.0, depth, meets);
    return Hit(met, is_along_x, hit.cell, hit.tile, NO_TEXTURE, hit.window_count);
}

fn describe(view: Frame, ray: Ray, hit: Hit) -> Column {
    let material: Material = materials[hit.tile - 1u];
    let east_or_west: u32 = select(WEST, EAST, ray.ascending.x);
    let face: u32 = select(select(NORTH, SOUTH, ray.ascending.y), east_or_west, hit.is_along_x);
    let within: vec2<f32> =
        view.camera_offset + ray.direction * hit.depth - vec2<f32>(hit.cell) - material.shift;
    let along: f32 = select(within.x, within.y, hit.is_along_x);
    let u: f32 = select(1.0 - along, along, face == NORTH || face == EAST);

    let index: u32 = select(hit.jamb, material.textures[face], hit.jamb == NO_TEXTURE);
    let picture: Picture = picture_of(load_texture(index), view.animation_frame, 0u);
    let depth: f32 = max(hit.depth, NEAREST_DEPTH);
    let slant: f32 = select(ray.depth_a_cell.y, ray.depth_a_cell.x, hit.is_along_x);
    return Column(
        depth,
        picture.first_texel,
        pack_range(vec2(picture.width, picture.height)),
        pack_range(rows_at_depth(view, depth)),
        u,
        min(depth * slant / view.focal_length, 1.0),
        face,
        0.0,
        hit.window_count,
        ray.slope,
    );
}

// Follows the ray to the next cell that is not open. `moves` is false to try the hit's own first.
fn advance(view: Frame, ray: Ray, start: Hit, moves: bool) -> Hit {
    let step: vec2<i32> = select(vec2(-1), vec2(1), ray.ascending);
    let first_gap: vec2<f32> = select(view.camera_offset, 1.0 - view.camera_offset, ray.ascending);

    var hit: Hit = start;
    // How many more cells each way are known to be open; negative in one that is not open.
    var clear: vec2<i32> = select(clear_ahead(view, hit.cell, ray.ascending), vec2(0), moves);
    while clear.x >= 0 {
        let crossed: vec2<i32> = abs(hit.cell);
        // The depths are multiplied afresh, because a running sum would drift over thousands of
        // cells.
        let next: vec2<f32> = (first_gap + vec2<f32>(crossed + clear)) * ray.depth_a_cell;
        // It steps along one axis at a time, so that a ray through a corner cannot slip between two
        // walls.
        hit.is_along_x = next.x < next.y;
        hit.depth = min(next.x, next.y);
        let aside: vec2<i32> = vec2<i32>(ceil(hit.depth * abs(ray.direction) - first_gap));
        hit.cell = step * select(
            clamp(aside, crossed, crossed + clear),
            crossed + clear + 1,
            vec2(hit.is_along_x, !hit.is_along_x),
        );
        clear = clear_ahead(view, hit.cell, ray.ascending);
        hit.jamb = select(hit.jamb, NO_TEXTURE, clear.x >= 0);
    }
    hit.tile = tile_at(view, hit.cell);
    return hit;
}

// Follows a ray to its wall. Windows on the way are recorded for column `x`, up to `most_windows`.
fn walk(view: Frame, ray: Ray, x: u32, most_windows: u32) -> Hit {
    // The camera's own cell can hold a part, such as the door that it stands in.
    var hit: Hit = advance(view, ray, Hit(0.0, false, vec2(0), 0u, NO_TEXTURE, 0u), !HAS_PARTS);
    if !HAS_PARTS {
        return hit;
    }
    var is_part: bool = materials[hit.tile - 1u].kind != BLOCK;
    while is_part {
        let material: Material = materials[hit.tile - 1u];
        let met: Hit = meet_part(view, ray, material.bounds, hit);
        let is_window: bool = HAS_WINDOWS && material.kind == WINDOW;
        if met.depth >= 0.0 && is_window && hit.window_count < most_windows {
            let row: u32 = FIRST_WINDOW_ROW + hit.window_count;
            columns[column_index(view, row, x)] = describe(view, ray, met);
            hit.window_count++;
        }
        if met.depth >= 0.0 && material.kind == PART {
            hit = met;
            is_part = false;
        } else {
            hit.jamb = material.jamb;
            hit = advance(view, ray, hit, true);
            is_part = materials[hit.tile - 1u].kind != BLOCK;
        }
    }
    return hit;
}

fn cast_ray(view: Frame, slope: f32, x: u32, most_windows: u32) -> Column {
    let ray: Ray = make_ray(view, slope);
    return describe(view, ray, walk(view, ray, x, most_windows));
}

// Whether two rays of one column hit the same flat stretch of wall.
fn is_same_wall(view: Frame, a: Column, b: Column) -> bool {
    let gap: vec2<f32> = abs(ray_at(view, a.slope) * a.depth - ray_at(view, b.slope) * b.depth);
    let across: f32 = select(gap.y, gap.x, a.face == EAST || a.face == WEST);
    return a.face == b.face && a.first_texel == b.first_texel && across < 0.01;
}

// Casts a column's ray, finds how much of the column's width shows another wall, and records that
// wall. The middle ray goes first, in the same loop, so that the walk is compiled only once.
fn cast_with_edge(view: Frame, x: u32) -> Column {
    var middle: Column;
    for (var index: u32 = 0u; index <= EDGE_RAYS; index++) {
        let is_middle: bool = index == 0u;
        let aside: f32 = select((f32(index) - 0.5) / f32(EDGE_RAYS) - 0.5, 0.0, is_middle);
        let slope: f32 = ray_slope(view, x) + aside / view.focal_length;
        let found: Column = cast_ray(view, slope, x, select(0u, MAX_WINDOWS, is_middle));
        if is_middle {
            middle = found;
        } else if !is_same_wall(view, middle, found) {
            columns[column_index(view, EDGE_ROW, x)] = found;
            middle.edge_share += 1.0 / f32(EDGE_RAYS);
        }
        if index == EDGE_RAYS {
            break;
        }
    }
    return middle;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn cast_rays(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Frame = frame;
    // The unused end of the last panel is cast too, so that later passes can work in whole groups.
    if id.x >= view.panel_count * PANEL_COLUMNS {
        return;
    }
    if IS_SMOOTH {
        columns[id.x] = cast_with_edge(view, id.x);
    } else {
        columns[id.x] = cast_ray(view, ray_slope(view, id.x), id.x, MAX_WINDOWS);
    }
}
