// Projects each sprite onto the picture, and adds it to the bin of every column of tiles where it
// could show. Sprites arrive in a bin in no particular order.
//
// Includes: sprite, sun

// A sprite sheet. Its pictures are listed direction by direction, each with all its frames.
struct Sheet {
    frames: u32,
    directions: u32,
    first_picture: u32,
}

struct SheetPicture {
    picture: Picture,
    outline: u32,  // the corners of the part that is not empty: four bytes, in 255ths of its sides
}

const ANIMATED: u32 = 0xffffffffu;
// A sprite nearer than this is one that the camera stands in.
const NEAREST_SPRITE: f32 = 1e-4;

@group(0) @binding(8) var<storage, read> bin_depths: array<f32>;
@group(0) @binding(9) var<storage, read> sheets: array<Sheet>;
@group(0) @binding(13) var<storage, read> sprites: array<Sprite>;
@group(0) @binding(14) var<storage, read> sheet_pictures: array<SheetPicture>;
@group(0) @binding(15) var<storage, read_write> billboards: array<Billboard>;
@group(0) @binding(16) var<storage, read_write> bin_counts: array<atomic<u32>>;
@group(0) @binding(17) var<storage, read_write> lists: array<u32>;

// The number of the current frame's picture, in the row of the sprite sheet that shows the side
// turned to the camera.
fn choose_picture(sprite: Sprite, sheet: Sheet, away: vec2<f32>) -> u32 {
    let to_camera: f32 = atan2(-away.x, away.y) / TAU;
    let direction: u32 = u32(fract(to_camera - sprite.yaw) * f32(sheet.directions) + 0.5);
    let moment: u32 = select(sprite.frame, frame.animation_frame, sprite.frame == ANIMATED);
    return direction % sheet.directions * sheet.frames + moment % sheet.frames;
}

// How much of the sun each quarter of a sprite's height sees, from the top. A sprite stands for a
// round body, on which a sharp shadow would look wrong, so each is a mean over many points.
fn sun_on(sprite: Sprite, place: vec2<f32>) -> u32 {
    var seen: vec4<f32> = vec4(0.0);
    for (var sample: u32 = 0u; sample < 24u; sample++) {
        let aside: vec2<f32> = right_of(frame.forward) * (0.12 * (f32(sample % 3u) - 1.0));
        let offset: vec3<f32> = vec3(aside, 1.0 - (f32(sample / 3u) + 0.5) / 8.0) * sprite.size;
        let beam: Beam = beam_through(vec3(place, sprite.foot) + offset, vec3(0.0));
        seen += vec4<f32>(vec4(sample / 6u) == vec4(0u, 1u, 2u, 3u)) * sun_seen(beam);
    }
    // Items and monsters have to be seen, so for them a shadow hides only half of the sun.
    let least: f32 = select(0.0, 0.5, sprite.tint >> LABEL_SHIFT >= ITEM_LABEL);
    return pack_colour(mix(vec4(least), vec4(1.0), seen / 6.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn bin_sprites(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.sprite_count {
        return;
    }
    let sprite: Sprite = sprites[id.x];
    let away: vec2<f32> = sprite.position - vec2<f32>(frame.camera_cell) - frame.eye.xy;
    let depth: f32 = dot(away, frame.forward);
    if depth < NEAREST_SPRITE {
        return;
    }
    let scale: f32 = frame.focal_length / depth;
    let aside: f32 = dot(away, right_of(frame.forward));
    let left: f32 = frame.centre.x + (aside - sprite.size / 2.0) * scale;
    let corner: vec2<f32> = vec2(left, row_at(sprite.foot + sprite.size, scale));
    let side: f32 = sprite.size * scale;

    // Most pictures have wide empty margins. Smoothing spreads a texel by up to two pixels, and
    // a painting's by half its own size.
    let sheet: Sheet = sheets[sprite.texture];
    let number: u32 = sheet.first_picture + choose_picture(sprite, sheet, away);
    let picture: Picture = sheet_pictures[number].picture;
    let outline: vec4<f32> = unpack4x8unorm(sheet_pictures[number].outline) * side;
    let half_texel: f32 = select(0.0, 0.5 * side / picture.size.y, picture.page >= PAINTING);
    let spread: f32 = 0.01 + max(2.0, half_texel) * frame.softness;
    let first: vec2<u32> = first_pixel(corner + max(outline.xy - spread, vec2(0.0)));
    let end: vec2<u32> = first_pixel(corner + min(outline.zw + spread, vec2(side)));
    // A sprite that is over the top of the picture can still be reflected.
    if first.x >= end.x || (first.y >= end.y && !HAS_LIQUID) {
        return;
    }
    var sun: u32 = 0u;
    if HAS_SUN {
        sun = sun_on(sprite, frame.eye.xy + away);
    }
    billboards[id.x] = Billboard(vec4(first, end), picture, corner, side, depth, sprite.tint, sun);

    for (var bin: u32 = first.x / TILE_SIZE; bin * TILE_SIZE < end.x; bin++) {
        if depth < bin_depths[bin] {
            let place: u32 = atomicAdd(&bin_counts[bin], 1u);
            if place < frame.bin_capacity {
                lists[bin_start(bin) + place] = id.x;
            }
        }
    }
}
