// Projects and culls the sprites, and gives each bin of columns a list of them, nearest first.
//
// A few sprites take the one entry point `gather`. Many take the others in turn: a counting sort by
// bin and depth slice, and then an exact sort within each small slice.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var<storage, read> sprites: array<Sprite>;
@group(0) @binding(3) var<storage, read_write> bins: array<Bin>;
@group(0) @binding(4) var<storage, read_write> slices: Slices;
@group(0) @binding(5) var<storage, read_write> unsorted: array<Entry>;
@group(0) @binding(6) var<storage, read_write> entries: array<Entry>;
@group(0) @binding(7) var<storage, read> textures: array<Texture>;

// A sprite nearer than this is one that the camera stands in.
const NEAREST_SPRITE: f32 = 1e-4;

// The picture is left as the sprite's index, for `with_picture` to replace if it shows.
fn project(sprite: u32) -> Entry {
    let away: vec2<f32> =
        sprites[sprite].position - vec2<f32>(frame.camera_cell) - frame.camera_offset;
    let lateral: f32 = dot(away, right_of(frame.forward));
    return Entry(dot(away, frame.forward), lateral, sprite, sprites[sprite].size, 0.0, 0u);
}

// Picks the frame, and the direction that faces the camera.
fn with_picture(entry: Entry) -> Entry {
    let sprite: Sprite = sprites[entry.picture];
    let texture: Texture = textures[sprite.texture];
    let away: vec2<f32> = frame.forward * entry.depth + right_of(frame.forward) * entry.lateral;
    let turns: f32 = atan2(-away.x, away.y) / TAU - sprite.yaw;
    let direction: u32 = u32(fract(turns) * f32(texture.directions) + 0.5) % texture.directions;
    let shown: u32 = select(sprite.frame, frame.animation_frame, sprite.frame == ANIMATED);
    let picture: u32 = picture_of(sprite.texture, texture, shown, direction);
    return Entry(entry.depth, entry.lateral, picture, sprite.size, sprite.top, sprite.tint);
}

// The first bin that a sprite covers, and the one past the last. Equal if it covers no pixel.
fn bins_covered(entry: Entry) -> vec2<u32> {
    let scale: f32 = frame.focal_length / max(entry.depth, NEAREST_SPRITE);
    let span: vec2<f32> = frame.centre.x + (entry.lateral + vec2(-0.5, 0.5) * entry.size) * scale;
    let across: vec2<u32> = pixels_within(span, frame.size.x);
    let down: vec2<u32> = rows_at_depth(frame, max(entry.depth, NEAREST_SPRITE));
    let shows: bool = entry.depth >= NEAREST_SPRITE && across.x < across.y && down.x < down.y;
    return select(vec2(0u), (across + vec2(0u, BIN_COLUMNS - 1u)) / BIN_COLUMNS, shows);
}

// No sprite beyond this depth can show in the bin.
fn farthest_wall(bin: u32) -> f32 {
    var farthest: f32 = 0.0;
    for (var column: u32 = 0u; column < BIN_COLUMNS; column++) {
        farthest = max(farthest, columns[bin * BIN_COLUMNS + column].depth);
    }
    return farthest;
}

// An invocation a bin, which tries every sprite and inserts in order those that it keeps.
@compute @workgroup_size(WORKGROUP_SIZE)
fn gather(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.bin_count {
        return;
    }
    var bin: Bin = Bin(id.x * frame.sprite_count, 0u, farthest_wall(id.x));
    for (var sprite: u32 = 0u; sprite < frame.sprite_count; sprite++) {
        let entry: Entry = project(sprite);
        let covered: vec2<u32> = bins_covered(entry);
        if id.x >= covered.x && id.x < covered.y && entry.depth < bin.farthest_wall {
            var place: u32 = bin.first_entry + bin.entry_count;
            for (; place > bin.first_entry && entries[place - 1u].depth > entry.depth; place--) {
                entries[place] = entries[place - 1u];
            }
            entries[place] = entry;
            bin.entry_count++;
        }
    }
    for (var place: u32 = 0u; place < bin.entry_count; place++) {
        entries[bin.first_entry + place] = with_picture(entries[bin.first_entry + place]);
    }
    bins[id.x] = bin;
}

// An invocation a bin.
@compute @workgroup_size(WORKGROUP_SIZE)
fn open_bins(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < frame.bin_count {
        bins[id.x].farthest_wall = farthest_wall(id.x);
    }
}

// An invocation a sprite.
@compute @workgroup_size(WORKGROUP_SIZE)
fn count(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.sprite_count {
        return;
    }
    let entry: Entry = project(id.x);
    let covered: vec2<u32> = bins_covered(entry);
    for (var bin: u32 = covered.x; bin < covered.y; bin++) {
        let farthest: f32 = bins[bin].farthest_wall;
        if entry.depth < farthest {
            atomicAdd(&slices.counters[slice_index(frame, bin, farthest, entry.depth)], 1u);
        }
    }
}

// An invocation a bin: reserves its entries, and turns its slices' sizes into offsets.
@compute @workgroup_size(WORKGROUP_SIZE)
fn allot(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.bin_count {
        return;
    }
    var total: u32 = 0u;
    for (var slice: u32 = 0u; slice < frame.slice_count; slice++) {
        total += atomicExchange(&slices.counters[id.x * frame.slice_count + slice], total);
    }
    let first: u32 = min(atomicAdd(&slices.entries_allotted, total), frame.entry_capacity);
    bins[id.x].first_entry = first;
    bins[id.x].entry_count = min(total, frame.entry_capacity - first);
}

// An invocation a sprite, visiting the same slices as `count`.
@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.sprite_count {
        return;
    }
    let entry: Entry = project(id.x);
    let covered: vec2<u32> = bins_covered(entry);
    for (var index: u32 = covered.x; index < covered.y; index++) {
        let bin: Bin = bins[index];
        if entry.depth < bin.farthest_wall {
            let slice: u32 = slice_index(frame, index, bin.farthest_wall, entry.depth);
            let place: u32 = atomicAdd(&slices.counters[slice], 1u);
            if place < bin.entry_count {
                unsorted[bin.first_entry + place] = entry;
            }
        }
    }
}

// A row of invocations a bin: each entry goes to its rank among those of its slice.
@compute @workgroup_size(WORKGROUP_SIZE)
fn sort(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let bin: Bin = bins[id.y];
    let invocations: u32 = workgroups.x * WORKGROUP_SIZE;
    for (var place: u32 = id.x; place < bin.entry_count; place += invocations) {
        let entry: Entry = unsorted[bin.first_entry + place];
        let slice: u32 = slice_index(frame, id.y, bin.farthest_wall, entry.depth);
        let is_first: bool = slice == id.y * frame.slice_count;
        let start: u32 = select(atomicLoad(&slices.counters[max(slice, 1u) - 1u]), 0u, is_first);
        let end: u32 = min(atomicLoad(&slices.counters[slice]), bin.entry_count);

        var rank: u32 = start;
        for (var index: u32 = start; index < end; index++) {
            let other: Entry = unsorted[bin.first_entry + index];
            let wins_tie: bool = other.depth == entry.depth && other.picture < entry.picture;
            rank += u32(other.depth < entry.depth || wins_tie);
        }
        entries[bin.first_entry + rank] = with_picture(entry);
    }
}
