//! The proof of `level/proof`, held to real play on small random stages. A pilot that knows nothing
//! of the proof tries every manoeuvre from every state, through `Game::tick` alone.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::sync::LazyLock;

use glam::DVec2;

use super::random::Random;
use super::soak::random_command;
use super::*;
use crate::content::Ruleset;
use crate::level::{Direction, stage};
use crate::source::{Report, Source};
use crate::testing::{faults, seeded};

const SIZE: Cell = Cell::new(8, 6);
const HEADING: &str = "@STAGE 1\n@PROPERTY height 4\n@DEF ? secret\n@DEF c item chest\n\
    @DEF k item silver_key\n@DEF L locked silver_key\n@DEF u prop builtin:urn\n@DEF o door\n\
    @DEF / switch tag=a\n@DEF d door tag=a\n@DEF b floor height=-1 lift=0 tag=a\n\
    @DEF t floor lift=1.5 tag=a\n@DEF l floor lift=1.5\n@DEF _ floor height=-1\n\
    @DEF T floor lift=1.5 tag=a\n@DEF T ceiling height=1.75\n\
    @DEF H floor height=0.25 lift=-1\n@DEF H ceiling height=0.625\n@DEF n ceiling height=0.5\n@DEF m ceiling height=0.375\n@ROOM 0 START\n";

/// Quick doors and walls leave the same levels winnable, and spare the pilot its waits.
static RULESET: LazyLock<Ruleset> = LazyLock::new(|| {
    let edits = [
        ("Constants.tsv", "DoorTime\tdouble\t0.5", "DoorTime\tdouble\t0.02"),
        ("Constants.tsv", "SecretTime\tdouble\t0.75", "SecretTime\tdouble\t0.02"),
        ("Constants.tsv", "LiftSpeed\tdouble\t1.5", "LiftSpeed\tdouble\t4"),
    ];
    edited_tables(&edits).unwrap()
});

fn random_stage(random: &mut Random) -> String {
    let kind = random.below(3);
    let things = ["......WWWW???uuckLo", "......WWW?ucLkod/", "........WWc/d"][kind as usize];
    let heights = [".", "........223__n", ".....2346___nmlltbTH"][kind as usize];
    let mut pick = |from: &str| from.as_bytes()[random.below(from.len() as u64) as usize] as char;
    let (mut map, mut terrain) = (String::new(), String::new());
    for y in 0..SIZE.y {
        for x in 0..SIZE.x {
            let tile = match (x, y) {
                (1, 1) => '.',
                (7, 4) => 'E',
                (0 | 7, _) | (_, 0 | 5) => 'W',
                _ => pick(things),
            };
            map.push(tile);
            terrain.push(match tile {
                '.' | 'c' if (x, y) != (1, 1) => pick(heights),
                _ => pick(if kind == 2 { "...2" } else { "." }),
            });
        }
        (map, terrain) = (map + "\n", terrain + "\n");
    }
    format!(
        "{HEADING}@SIZE {} {}\n@MAP\n{map}@TERRAIN\n{terrain}@SPAWN PLAYER 1 1\n@END\n",
        SIZE.x, SIZE.y
    )
}

/// A game, and the cells of the items and exits that it has reached.
struct Pilot<'a> {
    game: Game,
    /// The cell where each item that is left began.
    items: Vec<Cell>,
    reached: &'a std::cell::RefCell<BTreeSet<[i32; 2]>>,
}

impl Pilot<'_> {
    fn fork(&self) -> Self {
        Self { game: self.game.clone(), items: self.items.clone(), reached: self.reached }
    }

    fn tick(&mut self, command: Command) {
        let before = self.game.room_state().pickups.clone();
        for event in self.game.tick(command) {
            if event == Event::ReachedExit {
                self.reached.borrow_mut().insert([7, 4]);
            }
        }
        let after = &self.game.room_state().pickups;
        if after.len() < before.len() {
            let mut is_left =
                before.iter().map(|it| after.iter().any(|other| other.position == it.position));
            let (left, taken): (Vec<Cell>, Vec<Cell>) =
                self.items.iter().partition(|_| is_left.next().unwrap());
            self.reached.borrow_mut().extend(taken.into_iter().map(<[i32; 2]>::from));
            self.items = left;
        }
    }

    fn face(&mut self, point: DVec2, buttons: &[Button]) {
        let pose = self.game.state.player.pose();
        let turn = Angle::from_degrees(Pose::yaw_of(point - pose.position()) - pose.yaw);
        self.tick(Command { turn, ..holding(buttons) });
    }

    /// Runs or creeps to a point. It jumps at a ledge, and on leaving the cell `leap_from`.
    fn go(&mut self, point: DVec2, gait: Button, leap_from: Option<Cell>) {
        let mut stuck = 0;
        for _ in 0..150 {
            let from = self.game.state.player.position;
            if from.distance(point) < 0.05 || stuck > 40 {
                return;
            }
            let is_leaving = leap_from.is_some_and(|cell| cell != from.floor().as_ivec2());
            let mut buttons = vec![Button::Forward, gait];
            buttons.extend((is_leaving || stuck == 9).then_some(Button::Jump));
            buttons
                .extend(self.game.usable().filter(|it| it.0 == Usable::Door).map(|_| Button::Use));
            self.face(point, &buttons);
            stuck =
                if self.game.state.player.position.distance(from) < 0.005 { stuck + 1 } else { 0 };
            let cell = (from + (point - from).normalize() * 0.3).floor().as_ivec2();
            if self.game.surroundings().room.tiles.get(cell).is_wall() && stuck > 0 {
                return;
            }
        }
    }

    /// Waits for everything to come to rest, and returns what tells this state from others.
    fn settle(&mut self) -> String {
        for ticks in 0.. {
            self.tick(Command::default());
            let (state, room) = (&self.game.state, self.game.room_state());
            if ticks > 2 && state.player.is_on_ground() && room.lifts.iter().all(|it| it.is_still())
            {
                break;
            }
        }
        let (state, room) = (&self.game.state, self.game.room_state());
        let slides = BTreeSet::from_iter(
            room.slides.iter().map(|it| Vec::from_iter(it.track().map(<[i32; 2]>::from))),
        );
        let keys =
            room.pickups.iter().filter(|it| it.item.as_str() == "silver_key").map(|it| it.position);
        let place = (state.player.pose().cell(), state.player.footing.height);
        format!("{place:?} {slides:?} {:?} {:?}", state.switches, Vec::from_iter(keys))
    }
}

fn centre(cell: Cell) -> DVec2 {
    cell.as_dvec2() + 0.5
}

/// Every manoeuvre from where the pilot is.
fn manoeuvres<'a>(pilot: &Pilot<'a>) -> Vec<Pilot<'a>> {
    let (around, here) = (pilot.game.surroundings(), pilot.game.state.player.pose().cell());
    let mut ends = Vec::new();
    let mut attempt = |act: &dyn Fn(&mut Pilot)| {
        let mut fork = pilot.fork();
        act(&mut fork);
        ends.push(fork);
    };
    let tiles = &around.room.tiles;
    let mut neighbours = Direction::ALL.into_iter().map(|side| here + side.step());
    let is_on_edge = neighbours.any(|it| {
        around.floor(it, 1.0) < around.floor(here, 1.0) || around.room.lift_at(it).is_some()
    });
    for to in tiles.cells().filter(|&to| to != here) {
        let (offset, tile) = ((to - here).abs(), tiles.get(to));
        if matches!(tile, Tile::Secret(_) | Tile::Switch(_)) && offset.max_element() <= 2 {
            for (side, lean) in
                Direction::ALL.into_iter().flat_map(|side| [-0.4, 0.0, 0.4].map(|it| (side, it)))
            {
                let face = centre(to)
                    + side.step().as_dvec2() * 0.5
                    + side.step().perp().as_dvec2() * lean;
                for jumps in 0..=usize::from(!around.room.is_flat()) {
                    attempt(&|it| {
                        it.go(
                            face.clamp(centre(here) - 0.25, centre(here) + 0.25),
                            Button::Crouch,
                            None,
                        );
                        (0..18 * jumps).for_each(|_| it.face(face, &[Button::Jump]));
                        it.face(face, &[Button::Use]);
                        it.go(centre(here), Button::Run, None);
                    });
                }
            }
        }
        if tile.is_wall() {
            continue;
        }
        for gait in [Button::Run, Button::Crouch].into_iter().filter(|_| offset.max_element() == 1)
        {
            attempt(&|it| it.go(centre(to), gait, None));
            if around.room.lift_at(here).is_some() {
                attempt(&|it| {
                    it.face(centre(here) + DVec2::NEG_ONE, &[Button::Use]);
                    it.go(centre(to), gait, None);
                });
            }
        }
        for bend in [to, to.with_x(here.x), to.with_y(here.y)]
            .into_iter()
            .filter(|_| is_on_edge && offset.element_sum() > 1)
        {
            attempt(&|it| {
                [bend, to].iter().for_each(|&cell| {
                    it.go(centre(cell), Button::Run, Some(here).filter(|_| cell == bend))
                })
            });
        }
    }
    attempt(&|it| it.tick(holding(&[Button::Use])));
    ends
}

/// The cells of the items and the exit that play reaches.
fn play_everything(game: Game, random: &mut Random) -> BTreeSet<[i32; 2]> {
    let reached = Default::default();
    let items =
        Vec::from_iter(game.room_state().pickups.iter().map(|it| it.position.floor().as_ivec2()));
    let (goals, start) = (items.len() + 1, Pilot { game, items, reached: &reached });
    let (mut seen, mut frontier) = (HashSet::new(), VecDeque::from([start.fork()]));
    while let Some(pilot) = frontier.pop_front().filter(|_| reached.borrow().len() < goals) {
        for mut next in manoeuvres(&pilot) {
            let cell = next.game.state.player.pose().cell();
            next.go(centre(cell), Button::Run, None);
            if seen.insert(next.settle()) {
                frontier.push_back(next);
            }
        }
        // Random inputs find what no manoeuvre was written for.
        let mut monkey = pilot;
        for _ in 0..30 {
            let command = random_command(random);
            (0..8).for_each(|_| monkey.tick(command));
        }
    }
    reached.take()
}

#[test]
fn the_proof_and_play_agree_on_what_can_be_reached() {
    let (mut proved, mut disproved, mut unproved) = (0, 0, 0);
    let mut disagreements = Vec::new();
    for seed in 0..seeded(150).cases {
        let mut random = Random::new(seed.into(), 0);
        let (text, mut report) = (random_stage(&mut random), Report::default());
        let draft =
            stage::parse(&Source::new("a.stage", &text), false, &RULESET.vocabulary, &mut report);
        let (faults, level) = (faults(&report), Arc::new(draft.level));
        if faults.iter().any(|fault| fault.starts_with("lone-tag")) {
            continue;
        }
        let goals =
            Vec::from_iter(level.rooms[0].spawns.iter().map(|it| it.cell).chain([Cell::new(7, 4)]));
        let game = Game::new(level.clone(), RULESET.rules.clone(), level.start, Setup::default());
        let reached = play_everything(game, &mut random);
        for cell in goals {
            let place = format!(" {}:{}", HEADING.lines().count() as i32 + 3 + cell.y, cell.x + 1);
            let says =
                |code: &str| faults.iter().any(|it| it.starts_with(code) && it.ends_with(&place));
            *match (says("unreachable"), says("not-proved")) {
                (_, true) => &mut unproved,
                (true, _) => &mut disproved,
                _ => &mut proved,
            } += 1;
            if !says("not-proved") && says("unreachable") == reached.contains(&cell.to_array()) {
                disagreements
                    .push(format!("seed {seed}, {cell}: {faults:?}\n{}", &text[HEADING.len()..]));
            }
        }
    }
    println!("{proved} proved, {disproved} disproved, {unproved} neither");
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    // Both verdicts have to be common, and a lack of one rare, for the agreement to mean much.
    assert!(proved.min(disproved) > 5 * unproved.max(10));
}
