// Where sprites are from the camera, for the passes that bin and sort them.
//
// A bin's list is a range of entries. An entry is two words: a depth, and a sprite's index.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(17) var sprites: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(18) var bins: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(19) var entries: texture_storage_2d<r32uint, write>;
@group(0) @binding(20) var<storage, read_write> slices: Slices;

// A sprite nearer than this is one that the camera stands in.
const NEAREST_SPRITE: f32 = 1e-4;

struct Entry {
    depth: f32,
    sprite: u32,
}

fn load_sprite(index: u32) -> Sprite {
    let place: vec4<f32> = bitcast<vec4<f32>>(textureLoad(sprites, in_table(2u * index)));
    let look: vec4<u32> = textureLoad(sprites, in_table(2u * index + 1u));
    return Sprite(place.xy, place.z, place.w, look.x, look.y, bitcast<f32>(look.z), look.w);
}

fn store_entry(place: u32, entry: Entry) {
    textureStore(entries, in_table(2u * place), vec4(bitcast<u32>(entry.depth)));
    textureStore(entries, in_table(2u * place + 1u), vec4(entry.sprite));
}

fn of_bin(bin: u32, row: u32) -> u32 {
    return textureLoad(bins, vec2(bin, row)).x;
}

fn set_of_bin(bin: u32, row: u32, value: u32) {
    textureStore(bins, vec2(bin, row), vec4(value));
}

// How many tiles a sprite is ahead of the camera, and to its right.
fn project(view: Frame, sprite: Sprite) -> vec2<f32> {
    let away: vec2<f32> = sprite.position - vec2<f32>(view.camera_cell) - view.camera_offset;
    return vec2(dot(away, view.forward), dot(away, right_of(view.forward)));
}

// The first bin that a sprite covers from one `u` to another, and the one past the last. They are
// equal if it covers no column.
fn bins_covered(view: Frame, sprite: Sprite, u: vec2<f32>) -> vec2<u32> {
    let at: vec2<f32> = project(view, sprite);
    let span: vec2<f32> = (at.y + (u - 0.5) * sprite.size) * (view.focal_length / at.x);
    let across: vec2<u32> = pixels_within(view.centre.x + span, view.size.x);
    let shows: bool = at.x >= NEAREST_SPRITE && across.x < across.y;
    return select(vec2(0u), (across + vec2(0u, BIN_COLUMNS - 1u)) / BIN_COLUMNS, shows);
}

// The sprites that an invocation takes: the first, and the end. They are WORKGROUP_SIZE apart, so
// that a workgroup reads one stretch of `sprites` in order.
fn own_sprites(view: Frame, invocation: u32, workgroups: u32) -> vec2<u32> {
    let each: u32 = (view.sprite_count - 1u) / (workgroups * WORKGROUP_SIZE) + 1u;
    let length: u32 = each * WORKGROUP_SIZE;
    let start: u32 = shuffled(invocation / WORKGROUP_SIZE, 1u, workgroups) * length;
    return vec2(start + invocation % WORKGROUP_SIZE, min(start + length, view.sprite_count));
}

// The first of an invocation's sprites from `first` on that is in view, or else `end`. This loop is
// short, so a software adapter passes over the others without running the rest of the code.
fn next_in_view(view: Frame, first: u32, end: u32) -> u32 {
    var found: u32 = end;
    for (var index: u32 = first; index < found; index += WORKGROUP_SIZE) {
        let sprite: Sprite = load_sprite(index);
        let at: vec2<f32> = project(view, sprite);
        let is_between_sides: bool =
            (abs(at.y) - sprite.size / 2.0) * view.focal_length < at.x * view.centre.x;
        found = select(found, index, at.x >= NEAREST_SPRITE && is_between_sides);
        if index + WORKGROUP_SIZE >= found {
            break;
        }
    }
    return found;
}

// Which of a bin's slices a depth is in, or `slice_count` if it is behind all the bin's walls.
// Slices divide the way to the farthest of them.
fn slice_at(view: Frame, bin: u32, depth: f32) -> u32 {
    let farthest: f32 = bitcast<f32>(of_bin(bin, FARTHEST_WALL_ROW));
    let count: i32 = i32(view.slice_count);
    return u32(select(count, min(i32(depth / farthest * f32(count)), count - 1), depth < farthest));
}
