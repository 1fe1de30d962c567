// The data texture that holds every texture, and the arithmetic of a texel's bytes.

@group(0) @binding(11) var texels: texture_storage_2d<r32uint, read>;

// Adding this to a small number rounds it, and leaves it in the float's lowest bits. A conversion
// would also check its range, which costs a software adapter six more instructions.
const ROUNDER: f32 = 8388608.0;
const ROUNDER_BITS: i32 = 0x4b000000;
const OPAQUE: u32 = 0xff000000u;
// This bit is set in the alpha byte of an exact texel that takes light.
const TAKES_LIGHT: u32 = 0x01000000u;

fn texel_at(index: u32) -> u32 {
    return textureLoad(texels, in_table(index)).x;
}

fn load_texture(index: u32) -> Texture {
    let at: u32 = 6u * index;
    return Texture(
        texel_at(at),
        texel_at(at + 1u),
        texel_at(at + 2u),
        texel_at(at + 3u),
        texel_at(at + 4u),
        texel_at(at + 5u),
    );
}

fn picture_of(texture: Texture, frame: u32, direction: u32) -> Picture {
    let number: u32 = direction * texture.frames + frame % texture.frames;
    let first_texel: u32 = texture.first_texel + number * texture.picture_words;
    return Picture(first_texel, texture.width, texture.height);
}

// The floor's current picture, which is empty if the floor is a plain colour.
fn floor_picture(view: Frame) -> Picture {
    if !HAS_FLOOR {
        return Picture();
    }
    return picture_of(load_texture(view.floor), view.animation_frame, 0u);
}

// The current picture of the ceiling or the sky, which is empty for a plain colour.
fn ceiling_picture(view: Frame) -> Picture {
    if !(HAS_CEILING | HAS_SKY) {
        return Picture();
    }
    return picture_of(load_texture(view.ceiling), view.animation_frame, 0u);
}

// The index of a column's first texel. Columns are spaced so that their texels do not compete for
// the same few lines of a cache, as they would at a power of two.
fn column_texel(picture: Picture, column: u32) -> u32 {
    return picture.first_texel + column * (picture.height | COLUMN_SKEW);
}

fn opaque_columns(picture: Picture) -> vec2<u32> {
    return unpack_range(texel_at(picture.first_texel - picture.width - 1u));
}

fn opaque_rows_of_column(picture: Picture, column: u32) -> vec2<u32> {
    return unpack_range(texel_at(picture.first_texel - picture.width + column));
}

// Rounds down, to between 0 and `count - 1`.
fn index_below(place: f32, count: u32) -> u32 {
    return u32(clamp(bitcast<i32>(floor(place) + ROUNDER) - ROUNDER_BITS, 0, i32(count) - 1));
}

// The number of the lowest bit that is set. A float's exponent gives it in fewer instructions than
// `firstTrailingBit` takes on a software adapter.
fn lowest_bit(bits: u32) -> u32 {
    return ((bitcast<u32>(f32(i32(bits & (0u - bits)))) >> 23u) & 255u) - 127u;
}

// A colour's blue, green and red, from 0 to 255.
fn channels(colour: u32) -> vec3<f32> {
    return vec3<f32>(vec3<i32>((vec3(colour) >> vec3(0u, 8u, 16u)) & vec3(255u)));
}

// A value of 0 or more, rounded and at most 255, in the lowest byte. Such floats compare as their
// bits do, which takes one instruction.
fn to_byte(value: f32) -> u32 {
    return bitcast<u32>(bitcast<f32>(min(bitcast<i32>(value), bitcast<i32>(255.0f))) + ROUNDER);
}

// The reverse of `channels`. The `max` changes nothing, but without it a software adapter would put
// the bytes together one lane at a time, as it stores them.
fn pack_colour(colour: vec3<f32>) -> u32 {
    let bytes: u32 = to_byte(colour.x) | (to_byte(colour.y) << 8u) | (to_byte(colour.z) << 16u);
    return max(bytes ^ (OPAQUE ^ u32(ROUNDER_BITS)), OPAQUE);
}
