use proptest::prelude::*;

use super::*;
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

#[test]
fn every_input_is_read_and_they_combine() {
    let all = commands(
        "# hello\n\n2 forward back left right run jump crouch use fire weapon=3 turn=+5 look=-1 wait # bye\n1 wait\n1",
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
        let (folder, pose) = (tempfile::tempdir().unwrap(), Pose::new(pose[0], pose[1], pose[2]));
        let path = folder.path().join("play.txt");
        let mut recording = Recording::new(crate::platform::output::OutputFile::check(&path).unwrap(), crate::game::Setup { seed: 7, ..Default::default() }, Default::default(), crate::level::Start { room: 3, pose });
        played.clone().for_each(|command| recording.add(command).unwrap());
        recording.save().unwrap();

        let script = Script::read(&path).unwrap();
        prop_assert_eq!((script.seed, script.room.clone().unwrap().0, script.pose.clone().unwrap().0), (Some(7), 3, pose));
        prop_assert!(script.into_commands().eq(played));
    }

    #[test]
    fn no_text_makes_it_panic(text in r"((\d{1,11}|@seed|@pose|@version|turn=|look=|weapon=|run|wait|[-.,#=e]|\PC)[ \n]?){0,20}") {
        let (script, report) = parse(&text);
        prop_assert_eq!(report.render(false).is_empty(), !report.has_errors());
        script.into_commands().take(1000).for_each(drop);
    }
}
