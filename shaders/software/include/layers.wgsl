// The sprites and windows in front of a column's wall. Both are upright strips with holes, and both
// come sorted by depth, so drawing them in the right order is a merge of two lists.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var bins: texture_storage_2d<r32uint, read>;
@group(0) @binding(3) var entries: texture_storage_2d<r32uint, read>;
@group(0) @binding(4) var projected: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(5) var<storage, read_write> pixels: array<u32>;

const FAR_AWAY: f32 = 1e30;

// A sprite or a window, where one column's ray meets its plane. It is missed unless 0 <= u < 1.
struct Layer {
    depth: f32,
    u: f32,
    u_a_pixel: f32,
    v_at_horizon: f32,
    v_a_pixel: f32,
    picture: Picture,
    tint: u32,
}

// What this round has to draw in one column.
struct Queue {
    x: u32,
    wall_depth: f32,
    sprites: vec2<u32>,  // a range of `entries`
    windows: vec2<u32>,  // a range of the column's windows
}

fn entry_depth(index: u32) -> f32 {
    return bitcast<f32>(textureLoad(entries, in_table(2u * index)).x);
}

fn load_queue(view: Frame, x: u32) -> Queue {
    let first: u32 = textureLoad(bins, vec2(x / BIN_COLUMNS, FIRST_ENTRY_ROW)).x;
    let count: u32 = textureLoad(bins, vec2(x / BIN_COLUMNS, ENTRY_COUNT_ROW)).x;
    let taken: vec2<u32> = min((view.round + vec2(0u, 1u)) * view.round_entries, vec2(count));
    var queue: Queue = Queue(x, columns[x].depth, first + taken, vec2(0u));
    if HAS_WINDOWS {
        // A window belongs to the round whose sprites lie around it.
        let ends: vec2<f32> = vec2(entry_depth(queue.sprites.x), entry_depth(queue.sprites.y));
        var depths: vec2<f32> = select(ends, vec2(FAR_AWAY), taken == vec2(count));
        depths.x = select(depths.x, 0.0, view.round == 0u);
        for (var index: u32 = 0u; index < columns[x].window_count; index++) {
            queue.windows += vec2<u32>(vec2(window_layer(view, queue, index).depth) < depths);
        }
    }
    return queue;
}

// The layer for one entry of a bin's list. `bin.wgsl` says what `projected` holds.
fn sprite_layer(view: Frame, queue: Queue, index: u32) -> Layer {
    let sprite: u32 = textureLoad(entries, in_table(2u * index + 1u)).x;
    let place: vec4<f32> = bitcast<vec4<f32>>(textureLoad(projected, in_table(2u * sprite)));
    let look: vec4<u32> = textureLoad(projected, in_table(2u * sprite + 1u));
    let u: f32 = (f32(i32(queue.x)) + 0.5 - view.centre.x) * place.y + place.z;
    return Layer(place.x, u, place.y, place.w, place.y, unpack_picture(look.x, look.y), look.z);
}

fn window_layer(view: Frame, queue: Queue, index: u32) -> Layer {
    if !HAS_WINDOWS {
        return Layer();
    }
    let window: Column = columns[column_index(view, FIRST_WINDOW_ROW + index, queue.x)];
    return Layer(
        window.depth,
        clamp(window.u, 0.0, 0.99999),
        window.u_a_pixel,
        1.0 - view.eye_height,
        window.depth / view.focal_length,
        unpack_picture(window.first_texel, window.sides),
        UNTINTED,
    );
}

// The rows that show the part of a layer from one `v` to another.
fn rows_of_layer(view: Frame, layer: Layer, v: vec2<f32>) -> vec2<u32> {
    return pixels_within(view.centre.y + (v - layer.v_at_horizon) / layer.v_a_pixel, view.size.y);
}

fn tint_of(layer: Layer) -> vec3<f32> {
    return channels(layer.tint) / 128.0;
}

// The rows of a strip that anything in the queue can cover. Each layer's rows lie within those of
// any nearer one.
fn rows_of_queue(view: Frame, queue: Queue, strip: u32) -> vec2<u32> {
    var nearest: f32 =
        select(FAR_AWAY, entry_depth(queue.sprites.x), queue.sprites.x < queue.sprites.y);
    if HAS_WINDOWS && queue.windows.x < queue.windows.y {
        nearest = min(nearest, window_layer(view, queue, queue.windows.x).depth);
    }
    let ends: vec2<u32> = (strip + vec2(0u, 1u)) * view.sprite_rows;
    return clamp(rows_at_depth(view, nearest), ends.xx, ends.yy);
}
