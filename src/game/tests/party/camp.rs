//! The creatures that live in camp.

use super::*;
use crate::game::wilds::{CAMP, Order};
use crate::level::Pose;

pub(super) const ALL: [&str; 12] = [
    "briarwolf",
    "puffling",
    "grovehart",
    "sootling",
    "golem",
    "drake",
    "nipper",
    "tidelamp",
    "glimmer",
    "thunderhorn",
    "wraith",
    "duskmite",
];

fn residents(game: &Game) -> Vec<&Enemy> {
    let is_member = |it: &Enemy| game.companions().any(|(_, member)| member.id == it.id);
    game.room_state().enemies.iter().filter(|it| !is_member(it)).collect()
}

fn kinds(game: &Game) -> Vec<&str> {
    let mut kinds = Vec::from_iter(residents(game).into_iter().map(|it| it.kind.as_str()));
    kinds.sort_unstable();
    kinds
}

#[test]
fn those_that_are_neither_in_the_party_nor_away_live_in_camp_and_nowhere_else() {
    let forms = [&TRIO[..], &["glimmer", "clinker"]].concat();
    let mut game = in_stage(CAMP, Setup::default(), &forms);
    assert_eq!(kinds(&game), ["clinker", "glimmer"]);

    // A change of places moves nobody at once.
    let places =
        |game: &Game| Vec::from_iter(game.room_state().enemies.iter().map(|it| it.position));
    let before = places(&game);
    game.order(&Order::Rest(Id::new("hound"))).unwrap();
    game.order(&Order::Lead(Id::new("golem"))).unwrap();
    assert_eq!((kinds(&game), places(&game)), (vec!["burrpup", "glimmer"], before));
    hold(&mut game, 300, &[]);
    assert!(spread(&game) < 4.5);

    let record = serde_json::from_str(r#"{"1": {"clears": 1, "best_ticks": 1}}"#).unwrap();
    game.state.profile.as_mut().unwrap().records = record;
    game.order(&Order::Dispatch(Id::new("wisp"), Id::new("forest_ruin"))).unwrap();
    assert_eq!(kinds(&game), ["burrpup"]);

    let afield = in_stage(1, Setup { has_enemies: false, ..Setup::default() }, &forms);
    assert_eq!((afield.companions().count(), residents(&afield).len()), (3, 0));
}

#[test]
fn each_has_a_home_of_its_own_and_strolls_near_it() {
    let mut game = in_stage(CAMP, Setup::default(), &ALL);
    let homes = Vec::from_iter(residents(&game).into_iter().map(|it| it.position));
    assert_eq!(homes.len(), 9);
    for (index, home) in homes.iter().enumerate() {
        // HomeSpacing is 2.
        assert!(homes[..index].iter().all(|other| other.distance(*home) >= 2.0), "{homes:?}");
    }
    let (mut farthest, dice) = (vec![0.0_f64; 9], game.state.random.clone());
    for _ in 0..3600 {
        game.tick(Command::default());
        for ((resident, home), most) in residents(&game).iter().zip(&homes).zip(&mut farthest) {
            *most = most.max(resident.position.distance(*home));
        }
    }
    // WanderRange is 1.8, and a neighbour may nudge it a little farther.
    assert!(farthest.iter().all(|it| (0.8..2.5).contains(it)), "{farthest:?}");
    assert_eq!(game.state.random, dice);
}

#[test]
fn one_greets_a_player_who_comes_near_and_makes_way() {
    let mut game = in_stage(CAMP, Setup::default(), &["burrpup"]);
    game.order(&Order::Rest(Id::new("hound"))).unwrap();
    game.muster();
    let home = residents(&game)[0].position;
    game.place_player(Pose::new(home.x, home.y + 1.2, 0.0));
    let floor = residents(&game)[0].footing.height;
    let heights =
        (0..60).map(|_| (game.tick(Command::default()), residents(&game)[0].footing.height).1);
    assert!(heights.fold(f64::MIN, f64::max) > floor + 0.1);
    assert!(residents(&game)[0].facing.y > 0.99 && residents(&game)[0].position == home);
    for _ in 0..35 {
        game.tick(holding(&[Button::Forward]));
        assert!(seen(&game, residents(&game)[0]).length() > 0.45);
    }
}
