use proptest::prelude::*;

use super::*;
use crate::game::Setup;
use crate::level::Start;
use crate::platform::output::OutputFile;
use crate::rules::Id;
use crate::source::Source;
use crate::testing::{faults, seeded};

fn parse(text: &str) -> (Script, Report) {
    let mut report = Report::default();
    (parse::script(&Source::new("play.txt", text), &mut report), report)
}

fn commands(text: &str) -> Vec<Command> {
    let (script, report) = parse(text);
    assert_eq!(faults(&report), [""; 0]);
    script.into_commands().collect()
}

impl Script {
    fn into_commands(self) -> impl Iterator<Item = Command> {
        let steps = Vec::from_iter(self.steps());
        steps.into_iter().flat_map(|step| (0..step.ticks).map(move |tick| step.command_at(tick)))
    }

    /// Each tick's command and each order, in turn.
    fn deeds(self) -> Vec<Deed> {
        let deeds = self.lines.into_iter().flat_map(|line| match line {
            Line::Inputs(step) => {
                (0..step.ticks).map(|at| Deed::Tick(step.command_at(at))).collect()
            }
            Line::Order(order, _) => vec![Deed::Order(order)],
        });
        deeds.collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Deed {
    Tick(Command),
    Order(Order),
}

fn any_order() -> impl Strategy<Value = Order> {
    let word = "([a-z0-9_가-힣=@.]|[ #%]|%2[035]){1,8}";
    (word, word, any::<u64>(), 0..1000_u32, 0..15_usize).prop_map(|(a, b, time, number, index)| {
        let species = || Id::new(&*a);
        let all = [
            Order::Clock(time),
            Order::Lead(species()),
            Order::Rest(species()),
            Order::Level(species()),
            Order::Train(species(), Id::new(&*b)),
            Order::Awaken(species()),
            Order::Resonate(species()),
            Order::Buy(Id::new(&*b)),
            Order::Claim(number),
            Order::Gift,
            Order::Dispatch(species(), Id::new(&*b)),
            Order::Recall(species()),
            Order::Travel(number),
            Order::Camp,
            Order::Retry,
        ];
        all[index].clone()
    })
}

/// Saves what `play` adds to a recording, and returns the text.
fn recorded(beginning: Beginning, play: impl FnOnce(&mut Recording)) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.txt");
    let mut recording = Recording::new(OutputFile::check(&path).unwrap(), beginning);
    play(&mut recording);
    recording.save().unwrap();
    std::fs::read_to_string(path).unwrap()
}

fn beginning(campaign: Campaign, stage: Option<u32>, pose: Pose) -> Beginning {
    let (setup, start) = (Setup { seed: 7, ..Setup::default() }, Start { room: 3, pose });
    Beginning { campaign, stage, setup, difficulty: Difficulty::Normal, start }
}

#[test]
fn a_classic_recording_has_only_the_directives_that_it_had() {
    let text = recorded(beginning(Campaign::Classic, None, Pose::new(1.5, 2.5, 90.0)), |_| {});
    assert_eq!(
        text,
        "@version 1\n@seed 7\n@difficulty normal\n@room 3\n@pose 1.5,2.5,90,0\n@rules 2\n"
    );
}

#[test]
fn an_order_takes_no_tick_and_may_have_a_comment() {
    let (script, _) = parse("  train  hound\tbite # Twice.\n1 wait\ncamp\r\n");
    assert_eq!(script.ticks(), 1);
    let train = Order::Train(Id::new("hound"), Id::new("bite"));
    let wanted = [Deed::Order(train), Deed::Tick(Command::default()), Deed::Order(Order::Camp)];
    assert_eq!(script.deeds(), wanted);
    assert!(parse("awakn hound").1.render(false).contains("did you mean the order `awaken`?"));
}

#[test]
fn every_input_is_read_and_they_combine() {
    let all = commands(
        "# hello\n\n2 forward back left right run jump crouch use fire snare send weapon=3 turn=+5 look=-1 wait # bye\n1 wait\n1",
    );
    assert_eq!(all.len(), 4);
    assert!(BUTTON_NAMES.iter().all(|&(_, button)| all[1].buttons.holds(button)));
    assert_eq!((all[1].weapon, all[1].turn.degrees(), all[1].look.degrees()), (Some(3), 2.5, -0.5));
    assert_eq!(all[2..], [Command::default(); 2]);
}

#[test]
fn a_turn_adds_up_exactly_however_it_divides() {
    let turns: Vec<i64> = commands("7 turn=-100").iter().map(|command| command.turn.0).collect();
    assert_eq!(turns.iter().sum::<i64>(), -100_000_000);
    assert!(turns.iter().all(|turn| (turn + 14_285_714).abs() <= 1));
}

#[test]
fn directives_set_the_start() {
    let (script, _) = parse("@version 1\n@seed 7\n@pose 1.5, 2.5, 90\n");
    assert_eq!((script.seed, script.pose.unwrap().0), (Some(7), Pose::new(1.5, 2.5, 90.0)));
}

#[test]
fn each_fault_is_named_at_its_place() {
    for (text, wanted) in [
        ("forward 5", "bad-number 1:1"),
        ("0 wait", "bad-number 1:1"),
        ("-3 wait", "bad-number 1:1"),
        ("1 wait\n5 run forwrad", "unknown-word 2:7"),
        ("5 turn", "bad-input 1:3"),
        ("5 turn=nan", "bad-input 1:3"),
        ("5 look=1e99", "bad-input 1:3"),
        ("5 fire=1", "bad-input 1:3"),
        ("5 weapon=0", "bad-input 1:3"),
        ("1000000000 wait", "script-too-long 1:1"),
        ("@sead 1", "unknown-word 1:1"),
        ("@seed x", "bad-directive 1:7"),
        ("@seed 1\n@seed 1", "bad-directive 2:1"),
        ("1 wait\n@seed 1", "bad-directive 2:1"),
        ("@difficulty brutal", "unknown-word 1:13"),
        ("@rules 3", "bad-directive 1:8"),
        ("@version 2", "bad-directive 1:10"),
        ("@pose 1,inf,0", "bad-directive 1:7"),
        ("@campaign wild", "unknown-word 1:11"),
        ("@stage camp", "bad-number 1:8"),
        ("gift\n@stage 1", "bad-directive 2:1"),
        ("1 wait\nlevel", "bad-order 2:1"),
        ("camp now", "bad-order 1:1"),
        ("train hound", "bad-order 1:1"),
        ("clock -1", "bad-number 1:7"),
        ("clock 18446744073709551616", "bad-number 1:7"),
        ("claim half", "bad-number 1:7"),
        ("travel 1.5", "bad-number 1:9"),
    ] {
        assert_eq!(faults(&parse(text).1), [wanted], "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_recording_reads_back_as_the_same_commands(
        runs in prop::collection::vec((1..40_usize, prop::sample::subsequence(&BUTTON_NAMES, 0..4), [-170_000_000..170_000_000_i64, -1..2], prop::option::of(1..10_u8)), 0..6),
        pose in [0.0..4096.0, 0.0..4096.0, 0.0..360.0],
    ) {
        let played = runs.iter().flat_map(|(ticks, buttons, [turn, look], weapon)| {
            let mut command = Command { turn: Angle(*turn), look: Angle(*look), weapon: *weapon, ..Command::default() };
            buttons.iter().for_each(|&(_, button)| command.buttons.press(button));
            vec![command; *ticks]
        });
        let pose = Pose::new(pose[0], pose[1], pose[2]);
        let text = recorded(beginning(Campaign::Classic, None, pose), |recording| {
            played.clone().for_each(|command| recording.add(command).unwrap());
        });

        let (script, _) = parse(&text);
        prop_assert_eq!((script.seed, script.room.clone().unwrap().0, script.pose.clone().unwrap().0), (Some(7), 3, pose));
        prop_assert!(script.into_commands().eq(played));
    }

    #[test]
    fn orders_read_back_in_their_places_among_the_ticks(
        deeds in prop::collection::vec(prop_oneof![
            any_order().prop_map(Deed::Order),
            (0..2_i64).prop_map(|turn| Deed::Tick(Command { turn: Angle(turn), ..Command::default() })),
        ], 0..12),
        stage in prop::option::of(0..9_u32),
    ) {
        let text = recorded(beginning(Campaign::Wilds, stage, Pose::new(1.0, 1.0, 0.0)), |recording| {
            deeds.iter().for_each(|deed| match deed {
                Deed::Tick(command) => recording.add(*command).unwrap(),
                Deed::Order(order) => recording.add_order(order),
            });
        });
        let (script, report) = parse(&text);
        prop_assert_eq!(faults(&report), [""; 0]);
        prop_assert_eq!((script.campaign, script.stage.clone().map(|it| it.0)), (Some(Campaign::Wilds), stage));
        prop_assert_eq!(script.deeds(), deeds);
    }

    #[test]
    fn no_text_makes_it_panic(text in r"((\d{1,11}|@seed|@pose|@version|@campaign|@stage|clock|train|claim|camp|buy|turn=|look=|weapon=|run|wait|[-.,#=e]|\PC)[ \n]?){0,20}") {
        let (script, report) = parse(&text);
        prop_assert_eq!(report.render(false).is_empty(), !report.has_errors());
        script.into_commands().take(1000).for_each(drop);
    }
}
