// Puts each particle where it is at this moment, as a sprite after the scene's own. From there it
// is sorted, hidden, lit and reflected as any sprite is. One invocation takes one particle.
//
// A particle keeps no state: its path is a formula of its number and its emitter's age. So a frame
// is the same whatever frames came before it.
//
// Includes: grid, noise, sprite

// What throws out PARTICLES_AN_EMITTER particles.
struct Emitter {
    place: vec3<f32>,
    age: f32,          // seconds
    way: vec3<f32>,    // the way that they mostly go
    size: f32,         // 1 for a bullet's impact
    kind: u32,
    seed: u32,
    tint: u32,
    floor: f32,        // the height on which they land
}

const PARTICLES_AN_EMITTER: u32 = 32u;

const IMPACT_ON_STONE: u32 = 0u;
const IMPACT_ON_BODY: u32 = 1u;
const FIRE: u32 = 2u;
const RAIN: u32 = 3u;
const SNOW: u32 = 4u;
const EMBERS: u32 = 5u;
const MOTES: u32 = 6u;

// The particles' sprite sheet has each shape in this many steps, from faint to whole.
const FADE_STEPS: u32 = 16u;
const SPARK: u32 = 0u;
const CHIP: u32 = 1u;
const PUFF: u32 = 2u;
const STREAK: u32 = 3u;
const FLAKE: u32 = 4u;
// A flying spark is a line. This shape lies level, and those after it are turned anticlockwise.
const TRAIL: u32 = 5u;
const TRAIL_ANGLES: u32 = 8u;

const GRAVITY: f32 = 6.67;
// A trail is as long as the way that its spark goes in this many seconds.
const SHUTTER: f32 = 0.05;
// Weather fills a box of this size round a point over the camera, and wraps round within it.
const WEATHER_BOX: vec3<f32> = vec3(16.0, 16.0, 6.0);
const UPWARDS: vec3<f32> = vec3(0.0, 0.0, 1.0);
// Tints have red in their lowest byte.
const UNTINTED: u32 = 0x808080u;
const BRIGHT: u32 = 0xc0c0c0u;
const SOOTY: u32 = 0x404040u;
const ORANGE: u32 = 0x184090u;
const PALE_GOLD: u32 = 0x406068u;

@group(0) @binding(13) var<storage, read_write> sprites: array<Sprite>;
@group(0) @binding(53) var<storage, read> emitters: array<Emitter>;

struct Particle {
    place: vec3<f32>,
    size: f32,
    shape: u32,
    opacity: f32,
    tint: u32,
}

// Where a thrown thing is by now. It bounces once, and then lies still.
fn thrown(emitter: Emitter, velocity: vec3<f32>) -> vec3<f32> {
    let drop: f32 = max(emitter.place.z - emitter.floor, 0.0);
    let landing: f32 = sqrt(velocity.z * velocity.z + 2.0 * GRAVITY * drop);
    let flight: f32 = min(emitter.age, (velocity.z + landing) / GRAVITY);
    let bounce: f32 = min(emitter.age - flight, 0.6 * landing / GRAVITY);
    let rise: f32 = flight * (velocity.z - GRAVITY * flight / 2.0);
    let hop: f32 = bounce * (0.3 * landing - GRAVITY * bounce / 2.0);
    return emitter.place + vec3(velocity.xy * (flight + 0.4 * bounce), rise + hop);
}

// A spark is drawn out along the way that it moves in the picture.
fn spark_between(place: vec3<f32>, next: vec3<f32>, opacity: f32, tint: u32) -> Particle {
    let way: vec2<f32> = vec2(dot((next - place).xy, right_of(frame.forward)), next.z - place.z);
    if length(way) < 0.02 {
        return Particle(place, 0.02, SPARK, opacity, tint);
    }
    let angle: u32 = u32(fract(2.0 * atan2(way.y, way.x) / TAU) * f32(TRAIL_ANGLES) + 0.5);
    return Particle(place, length(way), TRAIL + angle % TRAIL_ANGLES, opacity, tint);
}

// An impact throws sparks. On stone it also throws chips, and leaves smoke.
fn of_impact(emitter: Emitter, number: u32, dice: vec4<f32>) -> Particle {
    let scatter: vec3<f32> = normalize(dice.xyz - 0.5) + 0.9 * emitter.way + 0.4 * UPWARDS;
    let scale: f32 = sqrt(emitter.size);
    if number >= 18u && emitter.kind == IMPACT_ON_BODY {
        return Particle();
    }
    if number < 18u {
        let left: f32 = 1.0 - emitter.age / (0.3 + 0.5 * dice.w);
        let velocity: vec3<f32> = scatter * scale * (0.5 + 1.3 * dice.x);
        let place: vec3<f32> = thrown(emitter, velocity);
        var soon: Emitter = emitter;
        soon.age += SHUTTER;
        return spark_between(place, thrown(soon, velocity), 2.0 * left, emitter.tint);
    }
    if number < 27u {
        let place: vec3<f32> = thrown(emitter, scatter * scale * (0.3 + 0.7 * dice.w));
        let size: f32 = 0.012 + 0.02 * dice.w * scale;
        return Particle(place, size, CHIP, 6.0 - 3.0 * emitter.age, UNTINTED);
    }
    let done: f32 = emitter.age / (1.0 + dice.w);
    let spread: f32 = emitter.size * sqrt(done);
    let place: vec3<f32> = emitter.place + 0.1 * spread * scatter + 0.22 * emitter.age * UPWARDS;
    let size: f32 = 0.1 * emitter.size + 0.3 * spread;
    return Particle(place, size, PUFF, min(8.0 * done, 1.0 - done), UNTINTED);
}

// How far through its life a particle is that lives so many times in a period, and a new set of
// dice for each life.
struct Life {
    done: f32,
    dice: vec4<f32>,
}

fn life_of(seed: u32, dice: vec4<f32>, lives: f32) -> Life {
    let lived: f32 = frame.seconds / RIPPLE_PERIOD * lives + dice.w;
    return Life(fract(lived), random(seed + 7919u * (u32(lived) % u32(lives))));
}

// A fire sends up embers, and a little smoke.
fn of_fire(emitter: Emitter, number: u32, seed: u32, dice: vec4<f32>) -> Particle {
    let life: Life = life_of(seed, dice, 40.0 + floor(30.0 * dice.x));
    let sway: vec2<f32> = sin(life.done * (4.0 + 5.0 * life.dice.zw) + TAU * life.dice.yx);
    let start: vec2<f32> = (life.dice.xy - 0.5) * (0.16 * emitter.size);
    let aside: vec2<f32> = start + (0.3 * (life.dice.zw - 0.5) + 0.06 * sway) * life.done;
    let place: vec3<f32> = emitter.place + vec3(aside, life.done * (0.5 + 0.7 * life.dice.x));
    let opacity: f32 = min(8.0 * life.done, 1.0 - life.done);
    if number < 4u {
        return Particle(place + 0.2 * UPWARDS, 0.2 + 0.4 * life.done, PUFF, 0.5 * opacity, SOOTY);
    }
    let size: f32 = 0.012 + 0.02 * life.dice.y;
    return Particle(place, size, SPARK, select(0.0, 2.0 * opacity, number < 18u), emitter.tint);
}

// Weather stays put in the world as the camera goes through it. `laps` is how many times it crosses
// the box in a period, along each axis.
fn drifting(seed: u32, laps: vec3<f32>, sway: f32) -> vec3<f32> {
    let start: vec4<f32> = random(seed) + random(~seed) / 255.0;
    let time: f32 = frame.seconds / RIPPLE_PERIOD;
    let swaying: vec3<f32> = sway * sin(TAU * (fract(time * vec3(31.0, 23.0, 17.0)) + start.wzx));
    let eye: vec3<f32> = vec3(on_the_map(frame.eye.xy), frame.eye.z + 1.0);
    let place: vec3<f32> = start.xyz + fract(time * round(laps * (0.8 + 0.4 * start.w)));
    let from_middle: vec3<f32> = fract(place + (swaying - eye) / WEATHER_BOX) - 0.5;
    return frame.eye + UPWARDS + from_middle * WEATHER_BOX;
}

fn is_under_sky(place: vec3<f32>) -> bool {
    let contents: u32 = contents_of(vec2<i32>(floor(place.xy)));
    if contents == BEYOND_THE_MAP {
        return true;
    }
    let sector: Sector = sectors[sector_index(contents)];
    let has_roof: bool = sector.ceiling < FAR && (sector.ceiling_paint & BACKDROP) == 0u;
    return !has_roof || place.z > sector.roof;
}

fn of_weather(kind: u32, seed: u32, dice: vec4<f32>) -> Particle {
    var it: Particle;
    switch kind {
        case RAIN: {
            let place: vec3<f32> = drifting(seed, vec3(0.0, 0.0, -150.0), 0.0);
            it = Particle(place, 0.3, STREAK, 0.6 + 0.4 * dice.x, BRIGHT);
        }
        case SNOW: {
            let place: vec3<f32> = drifting(seed, vec3(5.0, 2.0, -11.0), 0.12);
            it = Particle(place, 0.016 + 0.02 * dice.x, FLAKE, 1.0, UNTINTED);
        }
        case EMBERS: {
            let place: vec3<f32> = drifting(seed, vec3(3.0, 1.0, 6.0), 0.15);
            let twinkle: f32 = sin(TAU * (fract(frame.seconds / 3.0) + dice.y));
            it = Particle(place, 0.016 + 0.026 * dice.x, SPARK, 0.7 + twinkle, ORANGE);
        }
        default: {
            let place: vec3<f32> = drifting(seed, vec3(0.6, 0.0, 0.6), 0.25);
            let twinkle: f32 = sin(TAU * (fract(frame.seconds / 6.0) + dice.y));
            it = Particle(place, 0.01 + 0.014 * dice.x, SPARK, 0.25 + 0.35 * twinkle, PALE_GOLD);
        }
    }
    // It fades towards the box's sides, where it wraps round.
    let out: vec3<f32> = abs(it.place - frame.eye - UPWARDS) / WEATHER_BOX;
    it.opacity = min(it.opacity, 1.0) * saturate(4.0 - 8.0 * max(out.x, max(out.y, out.z)));
    if kind <= SNOW && !is_under_sky(it.place) {
        it.opacity = 0.0;
    }
    return it;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn move_particles(@builtin(global_invocation_id) id: vec3<u32>) {
    let index: u32 = atmosphere.first_particle + id.x;
    if index >= frame.sprite_count {
        return;
    }
    let emitter: Emitter = emitters[id.x / PARTICLES_AN_EMITTER];
    let number: u32 = id.x % PARTICLES_AN_EMITTER;
    let seed: u32 = hash(emitter.seed) + number;
    let dice: vec4<f32> = random(3u * seed);
    var it: Particle;
    if emitter.kind < FIRE {
        it = of_impact(emitter, number, dice);
    } else if emitter.kind == FIRE {
        it = of_fire(emitter, number, seed, dice);
    } else {
        it = of_weather(emitter.kind, seed, dice);
    }
    // One that is about to touch the lens would fill the picture.
    let clear: f32 = saturate(3.0 * (dot(it.place.xy - frame.eye.xy, frame.forward) - 0.25));
    let steps: u32 = u32(saturate(it.opacity) * clear * f32(FADE_STEPS) + 0.5);
    let size: f32 = select(it.size, 0.0, steps == 0u);
    sprites[index] = Sprite(
        it.place.xy + vec2<f32>(frame.camera_cell),
        size,
        it.place.z - select(size / 2.0, 0.0, it.shape == CHIP),
        atmosphere.particle_texture,
        it.shape * FADE_STEPS + max(steps, 1u) - 1u,
        0.0,
        it.tint,
    );
}
