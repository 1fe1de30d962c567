// The sprites and windows in front of a column's wall. Both are upright strips with holes, and both
// come sorted by depth, so drawing them in the right order is a merge of two lists.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var<storage, read> bins: array<Bin>;
@group(0) @binding(3) var<storage, read> entries: array<Entry>;
@group(0) @binding(4) var<storage, read> textures: array<Texture>;
@group(0) @binding(5) var<storage, read> texels: array<u32>;
@group(0) @binding(6) var<storage, read> light_samples: array<u32>;
@group(0) @binding(7) var<storage, read_write> pixels: array<u32>;

const FAR_AWAY: f32 = 1e30;

// A sprite or a window, where one column's ray meets its plane. It is missed unless 0 <= u < 1.
struct Layer {
    depth: f32,
    u: f32,
    u_a_pixel: f32,
    v_at_horizon: f32,
    v_a_pixel: f32,
    picture: u32,
    tint: u32,
}

// What this round has to draw in one column.
struct Queue {
    x: u32,
    wall_depth: f32,
    sprites: vec2<u32>,  // a range of `entries`
    windows: vec2<u32>,  // a range of the column's windows
}

fn load_queue(view: Frame, x: u32) -> Queue {
    let bin: Bin = bins[x / BIN_COLUMNS];
    let taken: vec2<u32> =
        min((view.round + vec2(0u, 1u)) * view.round_entries, vec2(bin.entry_count));
    var queue: Queue = Queue(x, columns[x].depth, bin.first_entry + taken, vec2(0u));
    if HAS_WINDOWS {
        // A window belongs to the round whose sprites lie around it.
        let ends: vec2<f32> = vec2(entries[queue.sprites.x].depth, entries[queue.sprites.y].depth);
        var depths: vec2<f32> = select(ends, vec2(FAR_AWAY), taken == vec2(bin.entry_count));
        depths.x = select(depths.x, 0.0, view.round == 0u);
        for (var index: u32 = 0u; index < columns[x].window_count; index++) {
            queue.windows += vec2<u32>(vec2(window_layer(view, queue, index).depth) < depths);
        }
    }
    return queue;
}

fn sprite_layer(view: Frame, queue: Queue, index: u32) -> Layer {
    let entry: Entry = entries[index];
    let u: f32 = (ray_slope(view, queue.x) * entry.depth - entry.lateral) / entry.size + 0.5;
    let pixel: f32 = entry.depth / (view.focal_length * entry.size);
    let v_at_horizon: f32 = (entry.top - view.eye_height) / entry.size;
    return Layer(entry.depth, u, pixel, v_at_horizon, pixel, entry.picture, entry.tint);
}

fn window_layer(view: Frame, queue: Queue, index: u32) -> Layer {
    let window: Column = columns[column_index(view, FIRST_WINDOW_ROW + index, queue.x)];
    return Layer(
        window.depth,
        clamp(window.u, 0.0, 0.99999),
        window.u_a_pixel,
        1.0 - view.eye_height,
        window.depth / view.focal_length,
        window.picture,
        UNTINTED,
    );
}

// The rows that show the part of a layer from one `v` to another.
fn rows_of_layer(view: Frame, layer: Layer, v: vec2<f32>) -> vec2<u32> {
    return pixels_within(view.centre.y + (v - layer.v_at_horizon) / layer.v_a_pixel, view.size.y);
}

fn tinted(texel: Texel, layer: Layer) -> Texel {
    let tint: vec3<f32> = unpack4x8unorm(layer.tint).rgb * (255.0 / 128.0);
    return Texel(vec4(min(texel.colour.rgb * tint, texel.colour.aaa), texel.colour.a), texel.glow);
}

// The rows of a strip that anything in the queue can cover. Each layer's rows lie within those of
// any nearer one.
fn rows_of_queue(view: Frame, queue: Queue, strip: u32) -> vec2<u32> {
    var nearest: f32 =
        select(FAR_AWAY, entries[queue.sprites.x].depth, queue.sprites.x < queue.sprites.y);
    if HAS_WINDOWS && queue.windows.x < queue.windows.y {
        nearest = min(nearest, window_layer(view, queue, queue.windows.x).depth);
    }
    let ends: vec2<u32> = (strip + vec2(0u, 1u)) * view.sprite_rows;
    return clamp(rows_at_depth(view, nearest), ends.xx, ends.yy);
}

fn light_on_layer(view: Frame, queue: Queue, layer: Layer) -> vec3<f32> {
    let blend: LightBlend = light_at_depth(view, ON_UPRIGHT, layer.depth, queue.wall_depth);
    return read_light(view, blend, queue.x);
}
