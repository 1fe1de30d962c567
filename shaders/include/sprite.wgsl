// A sprite as it stands in the world.

struct Sprite {
    position: vec2<f32>,  // cells from the map's corner
    size: f32,
    foot: f32,            // the height of its lower edge
    texture: u32,
    frame: u32,           // a frame's number, or ANIMATED
    yaw: f32,             // turns clockwise from north
    tint: u32,
}
