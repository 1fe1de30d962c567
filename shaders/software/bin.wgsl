// Projects and culls the sprites, and gives each bin of columns a list of them, nearest first.
//
// A few sprites take the one entry point `gather`. Many take a counting sort by bin and depth
// slice, which begins here and goes on in `sort.wgsl`.
//
// Includes: texels, projection

@group(0) @binding(1) var<storage, read> columns: array<Column>;
// Two texels for each sprite in view. The first has its depth, how much `u` or `v` changes in a
// pixel, and both at the picture's centre. The second has its picture's first texel and sides, its
// tint, and the range of bins that it covers.
@group(0) @binding(2) var projected: texture_storage_2d<rgba32uint, write>;
// The entries, while `gather` puts them in order.
@group(0) @binding(3) var<storage, read_write> kept: array<Entry>;

// Picks a sprite's frame, and the direction that faces the camera.
fn choose_picture(view: Frame, sprite: Sprite) -> Picture {
    let texture: Texture = load_texture(sprite.texture);
    let away: vec2<f32> = sprite.position - vec2<f32>(view.camera_cell) - view.camera_offset;
    let turns: f32 = atan2(-away.x, away.y) / TAU - sprite.yaw;
    let nearest: u32 = u32(i32(fract(turns) * f32(i32(texture.directions)) + 0.5));
    let shown: u32 = select(sprite.frame, view.animation_frame, sprite.frame == ANIMATED);
    return picture_of(texture, shown, select(nearest, 0u, nearest == texture.directions));
}

// Fills in a sprite's part of `projected`, and returns the bins that it covers.
fn describe(view: Frame, index: u32) -> vec2<u32> {
    let sprite: Sprite = load_sprite(index);
    let at: vec2<f32> = project(view, sprite);
    let picture: Picture = choose_picture(view, sprite);
    let pixel: f32 = at.x / (view.focal_length * sprite.size);
    // Most pictures have empty sides, which only smoothing reaches into. The margin keeps rounding
    // from cutting off a column.
    let opaque: vec2<f32> = vec2<f32>(vec2<i32>(opaque_columns(picture))) / f32(i32(picture.width));
    let used: vec2<f32> = saturate(opaque + vec2(-0.01, 0.01) * pixel);
    let covered: vec2<u32> = bins_covered(view, sprite, select(used, vec2(0.0, 1.0), IS_SMOOTH));

    let at_centre: vec2<f32> = vec2(-at.y, sprite.top - view.eye_height) / sprite.size;
    let place: vec4<f32> = vec4(at.x, pixel, at_centre + vec2(0.5, 0.0));
    let sides: u32 = pack_range(vec2(picture.width, picture.height));
    let look: vec4<u32> = vec4(picture.first_texel, sides, sprite.tint, pack_range(covered));
    textureStore(projected, in_table(2u * index), bitcast<vec4<u32>>(place));
    textureStore(projected, in_table(2u * index + 1u), look);
    return covered;
}

fn farthest_of_four(x: u32) -> f32 {
    let left: f32 = max(columns[x].depth, columns[x + 1u].depth);
    return max(left, max(columns[x + 2u].depth, columns[x + 3u].depth));
}

// No sprite beyond this depth can show in the bin. As a loop it takes twice as long to compile.
fn farthest_wall(bin: u32) -> f32 {
    const_assert BIN_COLUMNS == 8u;
    return max(farthest_of_four(8u * bin), farthest_of_four(8u * bin + 4u));
}

// An invocation describes a sprite. It also tries them all in a bin, and inserts in order those
// that it keeps.
@compute @workgroup_size(WORKGROUP_SIZE)
fn gather(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Frame = frame;
    if id.x < view.sprite_count {
        describe(view, id.x);
    }
    if id.x >= view.bin_count {
        return;
    }
    let farthest: f32 = farthest_wall(id.x);
    let first: u32 = id.x * view.sprite_count;
    var count: u32 = 0u;
    for (var index: u32 = 0u; index < view.sprite_count; index++) {
        let sprite: Sprite = load_sprite(index);
        let depth: f32 = project(view, sprite).x;
        let covered: vec2<u32> = bins_covered(view, sprite, vec2(0.0, 1.0));
        if id.x >= covered.x && id.x < covered.y && depth < farthest {
            var place: u32 = first + count;
            for (; place > first && kept[place - 1u].depth > depth; place--) {
                kept[place] = kept[place - 1u];
            }
            kept[place] = Entry(depth, index);
            count++;
        }
    }
    for (var place: u32 = first; place < first + count; place++) {
        store_entry(place, kept[place]);
    }
    set_of_bin(id.x, FIRST_ENTRY_ROW, first);
    set_of_bin(id.x, ENTRY_COUNT_ROW, count);
}

// An invocation for each bin records the depth of its farthest wall.
@compute @workgroup_size(WORKGROUP_SIZE)
fn open_bins(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < frame.bin_count {
        set_of_bin(id.x, FARTHEST_WALL_ROW, bitcast<u32>(farthest_wall(id.x)));
    }
}

// An invocation counts each of its sprites in its slice of each bin.
@compute @workgroup_size(WORKGROUP_SIZE)
fn count(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    let own: vec2<u32> = own_sprites(view, id.x, workgroups.x);
    var index: u32 = next_in_view(view, own.x, own.y);
    for (; index < own.y; index = next_in_view(view, index + WORKGROUP_SIZE, own.y)) {
        let covered: vec2<u32> = describe(view, index);
        let depth: f32 = project(view, load_sprite(index)).x;
        for (var bin: u32 = covered.x; bin < covered.y; bin++) {
            let slice: u32 = slice_at(view, bin, depth);
            if slice < view.slice_count {
                atomicAdd(&slices.counters[bin * view.slice_count + slice], 1u);
            }
            if bin + 1u >= covered.y {
                break;
            }
        }
    }
}
