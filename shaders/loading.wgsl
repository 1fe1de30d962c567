// The program's name over a progress bar. A window shows it while the other shaders compile, so it
// is small enough to compile at once itself. The viewport is the panel, 29 dots by 12.

const PANEL = vec2f(29.0, 12.0);
const BAR_ROW = 11u;

const GOLD = vec3f(240.0, 196.0, 96.0) / 255.0;
const TROUGH = vec3f(58.0, 46.0, 40.0) / 255.0;

// A word is a row of dots, with the leftmost in bit 28.
const NAME = array(
    0x00010781u, // ............#.....####......#
    0x00010041u, // ............#.........#.....#
    0x0f45e04fu, // .####.#...#.####......#..####
    0x10451391u, // #.....#...#.#...#..###..#...#
    0x10451051u, // #.....#...#.#...#.....#.#...#
    0x104d1051u, // #.....#..##.#...#.....#.#...#
    0x0f35e78fu, // .####..##.#.####..####...####
);

struct Corner {
    @builtin(position) position: vec4f,
    // From the panel's top left, in dots.
    @location(0) place: vec2f,
    // How many dots of the bar are filled.
    @location(1) filled: f32,
}

@vertex
fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) filled: u32) -> Corner {
    let across = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    let position = vec4f(across.x * 2.0 - 1.0, 1.0 - across.y * 2.0, 0.0, 1.0);
    return Corner(position, across * PANEL, f32(filled));
}

@fragment
fn paint(pixel: Corner) -> @location(0) vec4f {
    let cell = vec2u(pixel.place);
    if cell.y == BAR_ROW {
        return vec4f(select(TROUGH, GOLD, pixel.place.x < pixel.filled), 1.0);
    }
    var name = NAME;
    let is_lit = cell.y < 7u && ((name[min(cell.y, 6u)] >> (28u - cell.x)) & 1u) == 1u;
    return vec4f(select(vec3f(0.0), GOLD, is_lit), 1.0);
}
