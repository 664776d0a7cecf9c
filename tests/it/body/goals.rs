use crate::support::*;

fn weigh(me: &Member, kg: f64, date: &str) {
    me.call("log_measurement", json!({"kind": "weight", "value": kg, "unit": "kg", "at": date}));
}

fn coached() -> (World, Member) {
    let (world, me) = diary();
    world.describe(&me);
    weigh(&me, 80.0, "today");
    (world, me)
}

fn losing(per_week: f64) -> Value {
    json!({"weight": 75, "weight_unit": "kg", "per_week": per_week})
}

fn energy_and_macros(targets: &Value) -> Value {
    ["kcal", "protein_g", "carbs_g", "fat_g"].iter().map(|name| targets[name].clone()).collect()
}

fn goal(me: &Member) -> Value {
    me.call("get_profile", json!({}))["goal"].clone()
}

/// Four weeks at 80 kg on 2,000 kcal, which was meant to lose weight.
fn stalled(per_week: f64) -> (World, Member) {
    let (world, me) = diary();
    world.describe(&me);
    weigh(&me, 80.0, &world.days_ago(29));
    me.call("set_targets", losing(per_week).with(json!({"from": world.days_ago(28), "kcal": 2000})));
    for ago in 1..=28 {
        me.eat(1000, "lecso", &world.days_ago(ago));
        weigh(&me, 80.0, &world.days_ago(ago));
    }
    (world, me)
}

#[test]
fn a_pace_or_a_date_becomes_targets_and_a_forecast() {
    let (world, me) = coached();
    for asked in [losing(0.5), json!({"by": world.days_ago(-70)}), json!({"per_week": -0.5})] {
        let reply = me.call("set_targets", asked);
        assert_eq!(energy_and_macros(&reply["targets"]), json!([1590, 128, 150, 53]));
        assert!(reply["workings"].text().contains("550 kcal a day less"), "{reply}");
        let goal = goal(&me);
        assert_eq!(
            json!([goal["per_week"], goal["to_go"], goal["expected_date"]]),
            json!([-0.5, -5, world.days_ago(-70)])
        );
        assert_eq!(
            json!([goal["earliest_date"], goal["latest_date"]]),
            json!([world.days_ago(-48), world.days_ago(-130)])
        );
    }
    let other = me.call("get_profile", json!({"reach": 78}))["goal"].clone();
    assert_eq!(json!([other["expected_date"], goal(&me)["weight"]]), json!([world.days_ago(-28), 75]));

    let kcal = |asked: Value| me.call("set_targets", asked)["targets"]["kcal"].clone();
    assert_eq!(kcal(json!({"weight": 85, "per_week": 0.25})), 2410);
    assert_eq!(kcal(json!({"per_week": 0})), 2140);
    assert_eq!(kcal(json!({"clear": ["weight"], "per_week": -1, "weight_unit": "lb"})), 1640);
    assert!(me.refused("invalid_argument", "set_targets", json!({"per_week": 0.5})).contains("direction"));
}

#[test]
fn named_targets_stand_and_the_rest_fit_around_them() {
    let (_world, me) = coached();
    for (named, wanted) in [
        (json!({"kcal": 2000}), json!([2000, 128, 221, 67])),
        (json!({"carbs_g": 30}), json!([1860, 128, 30, 136])),
        (json!({"protein_g_per_kg": 2, "fat_pct": 25}), json!([1860, 160, 188, 52])),
        (json!({"carbs_g": 200, "fat_g": 60}), json!([1860, 130, 200, 60])),
    ] {
        assert_eq!(energy_and_macros(&me.call("set_targets", losing(0.25).with(named))["targets"]), wanted);
    }
}

#[test]
fn a_harmful_goal_is_refused_with_what_is_possible_and_stores_nothing() {
    let (world, me) = coached();
    let refusal = |asked: Value| me.refused("invalid_argument", "set_targets", asked);
    assert!(
        refusal(losing(0.81))
            .contains(&format!("0.57 kg a week is possible, which reaches the goal by {}", world.days_ago(-62)))
    );
    assert!(refusal(json!({"weight": 75, "by": world.days_ago(-43)})).contains("1%"));
    assert!(refusal(json!({"weight": 90, "per_week": 1})).contains("1%"));
    assert!(refusal(json!({"weight": 59.9, "per_week": 0.5})).contains("is 60 kg"));
    assert!(refusal(json!({"weight": 90, "per_week": -0.5})).contains("above"));
    for (change, named) in [
        (json!({"birth_date": world.days_ago(17 * 365)}), "under 18"),
        (json!({"clear": ["birth_date", "height_cm"]}), "birth_date (update_profile) and height_cm"),
        (json!({"pregnancy": "breastfeeding"}), "breastfeeding"),
    ] {
        world.describe(&me);
        me.call("update_profile", change);
        assert!(refusal(losing(0.25)).contains(named));
    }
    assert_eq!(me.day("today")["targets"], json!({}));
    assert_eq!(me.call("set_targets", json!({"kcal": 900, "weight": 50}))["targets"]["kcal"], 900);
    assert_eq!(goal(&me)["expected_date"], Value::Null);
}

#[test]
fn no_worked_out_target_is_below_the_floor() {
    let (world, me) = coached();
    let reply = me.call("set_targets", losing(0.8));
    assert!(reply["targets"]["kcal"] == 1500 && reply["say"].text().contains("which means losing 0.58 kg"), "{reply}");
    assert_eq!(reply["goal"]["expected_date"], world.days_ago(-61));
    me.call("update_profile", json!({"sex": "female", "height_cm": 140, "birth_date": world.days_ago(80 * 366)}));
    weigh(&me, 45.0, "now");
    assert!(me.refused("invalid_argument", "set_targets", json!({"weight": 42, "per_week": 0.2})).contains("1200"));
}

#[test]
fn a_check_in_changes_nothing_until_it_is_accepted() {
    let (world, me) = stalled(0.4);
    me.call("set_targets", json!({"from": world.days_ago(20), "weekdays": ["sat"], "kcal": 2350}));
    let before = goal(&me);
    assert_eq!(json!([before["check_in"]["kcal"], before["check_in"]["change"]]), json!([1850, -200]));
    assert!(before["expected_date"].is_null() && before["planned_date"].is_string(), "a stall has no date: {before}");
    assert!(
        me.day("today")["say"].text().ends_with("check-in is due.") && me.day("yesterday")["check_in_due"].is_null()
    );
    let week = || {
        let mut kcal: Vec<_> =
            (0..7).map(|ahead| me.day(&world.days_ago(-ahead))["targets"]["kcal"].as_i64()).collect();
        kcal.sort_unstable();
        json!([kcal[0], kcal[5], kcal[6]])
    };
    assert_eq!(week(), json!([2000, 2000, 2350]));
    let yesterday = me.day("yesterday")["targets"].clone();
    for _ in 0..2 {
        let reply = me.call("set_targets", json!({"check_in": "accept"}));
        assert_eq!(week(), json!([1800, 1800, 2150]));
        assert!(!reply["say"].text().contains("cannot"), "the macros follow: {reply}");
    }
    assert_eq!(json!([me.day("today")["check_in_due"], me.day("yesterday")["targets"]]), json!([null, yesterday]));
}

#[test]
fn a_check_in_moves_a_target_with_training_by_its_step_alone() {
    let (world, me) = stalled(0.4);
    for ago in 1..=5 {
        let run = json!({"sets": [{"exercise": "run", "km": 9}], "kcal": 700, "at": world.days_ago(ago)});
        me.call("log_sets", run);
    }
    me.call("set_targets", json!({"add_training": true}));
    assert_eq!(me.day("today")["targets"]["kcal"], 2000, "the target was set before any training");
    let step = goal(&me)["check_in"]["change"].as_i64().unwrap();
    assert_eq!(me.call("set_targets", json!({"check_in": "accept"}))["targets"]["kcal"], 2000 + step);
}

#[test]
fn a_date_that_rests_on_the_plan_says_when_the_plan_is_not_kept() {
    let (world, me) = diary();
    world.describe(&me);
    weigh(&me, 80.0, &world.days_ago(6));
    me.call("set_targets", losing(0.5).with(json!({"from": world.days_ago(6)})));
    assert!(!goal(&me)["say"].text().contains("longer"));
    for ago in 1..=5 {
        me.eat(1400, "lecso", &world.days_ago(ago));
    }
    assert!(goal(&me)["say"].text().contains("It will take longer"), "{}", goal(&me));
}

#[test]
fn a_check_in_waits_for_evidence_ignores_noise_and_can_be_skipped() {
    let (world, me) = stalled(0.05);
    let check_in = || goal(&me)["check_in"].clone();
    assert!(check_in()["kcal"] == 2000 && check_in()["reason"].text().contains("stays"));
    me.call("set_targets", losing(0.4).with(json!({"from": world.days_ago(28), "kcal": 2000})));
    for (status, is_due) in [("partial", false), ("unmarked", true)] {
        for ago in 1..=4 {
            me.call("mark_day", json!({"date": world.days_ago(ago), "status": status}));
        }
        assert_eq!(check_in()["due"], is_due);
    }
    assert!(me.call("update_profile", json!({"pregnancy": "pregnant"}))["next"].text().contains("midwife"));
    assert_eq!(json!([check_in()["kcal"], check_in()["due"]]), json!([null, false]));
    me.call("update_profile", json!({"clear": ["pregnancy"]}));
    assert_eq!(me.call("set_targets", json!({"check_in": "skip"}))["targets"]["kcal"], 2000);
    assert_eq!(json!([check_in()["due"], check_in()["next_date"]]), json!([false, world.days_ago(-7)]));
}

#[test]
fn a_goal_that_is_reached_turns_to_maintenance() {
    let (world, me) = diary();
    world.describe(&me);
    weigh(&me, 80.0, &world.days_ago(80));
    me.call("set_targets", losing(0.5).with(json!({"from": world.days_ago(80)})));
    weigh(&me, 74.8, "today");
    assert_eq!(json!([goal(&me)["reached"], goal(&me)["check_in"]["kcal"]]), json!([true, 2070]));
    me.call("set_targets", json!({"check_in": "accept"}));
    assert_eq!(json!([goal(&me)["per_week"], me.day("today")["targets"]["kcal"]]), json!([0, 2070]));
}

#[test]
fn a_goal_weight_that_turns_round_ends_the_pace() {
    let (_world, me) = coached();
    me.call("set_targets", losing(0.5));
    me.call("set_targets", json!({"weight": 72}));
    assert_eq!(goal(&me)["per_week"], -0.5);
    assert!(me.call("set_targets", json!({"weight": 85}))["say"].text().contains("check-ins end"));
    assert_eq!(json!([goal(&me)["per_week"], goal(&me)["expected_date"]]), json!([null, null]));
}

#[test]
fn stones_are_said_with_pounds() {
    let (world, me) = diary();
    world.describe(&me);
    assert_eq!(
        me.call("log_measurement", json!({"kind": "weight", "value": 12, "pounds": 7}))["trend_text"],
        "12 st 7 lb"
    );
    let asked = json!({"weight": 11, "pounds": 4, "per_week": 1});
    assert!(me.refused("invalid_argument", "set_targets", asked.clone()).contains("per_week_unit"));
    let reply = me.call("set_targets", asked.with(json!({"per_week_unit": "lb"})));
    assert!(
        reply["goal"]["say"].text().starts_with("11 st 4 lb is 1 st 3 lb away.")
            && reply["goal"]["per_week_text"] == "-1 lb"
    );
    let (day, weight) = (me.day("today"), me.call("get_profile", json!({}))["weight"].clone());
    assert_eq!(
        json!([
            day["targets"]["weight_text"],
            day["remaining"]["weight_text"],
            weight["latest"],
            weight["latest_text"]
        ]),
        json!(["11 st 4 lb", "-1 st 3 lb", 12.5, "12 st 7 lb"])
    );
}

#[test]
fn the_prompts_name_only_tools_that_exist() {
    let (world, me) = diary();
    let listed = block_on(me.peer().list_all_prompts()).unwrap();
    assert_eq!(json!(listed).each("/name"), json!(["getting_started", "weekly_check_in"]));
    let get = |name: &str| block_on(me.peer().get_prompt(rmcp::model::GetPromptRequestParams::new(name)));
    let known = json!(me.tools()).to_string();
    for prompt in listed {
        let text = json!(get(&prompt.name).unwrap())["messages"][0]["content"]["text"].text().to_owned();
        let names =
            text.split(|letter: char| !letter.is_alphabetic() && letter != '_').filter(|word| word.contains('_'));
        assert!(
            names.clone().count() > 3 && names.clone().all(|name| known.contains(&format!("\"{name}\""))),
            "{text}"
        );
    }
    assert!(get("other").is_err());
    let mut command = world.command("anyone");
    command.env("MACROMCP_TOOLSETS", "diary");
    assert!(block_on(Member::start(command).peer().list_all_prompts()).unwrap().is_empty());
}

#[test]
fn carbs_that_are_set_later_leave_the_rest_to_fat() {
    let (_world, me) = coached();
    me.call("set_targets", losing(0.25));
    let reply = me.call("set_targets", json!({"carbs_g": 30, "protein_g_per_lb": 1}));
    assert_eq!(energy_and_macros(&reply["targets"]), json!([1860, 176, 30, 115]));
}

#[test]
fn feet_minutes_and_miles_need_no_converting() {
    let (_world, me) = coached();
    assert_eq!(me.call("update_profile", json!({"height_ft": 5, "height_in": 7}))["settings"]["height_cm"], 170.18);
    let run = me.call("log_sets", json!({"sets": [{"exercise": "run", "minutes": 30, "miles": 3}]}));
    assert_eq!(
        json!([run["sets"][0]["seconds"], run["sets"][0]["distance_m"], run["kcal"]]),
        json!([1800, 4828.032, 352])
    );
}

#[test]
fn a_weigh_in_for_today_gives_way_to_a_later_one_at_dawn() {
    let (world, me) = diary();
    let zone = world.sql(
        "select name from pg_timezone_names where name like 'Etc/GMT_%' and extract(hour from now() at time zone name) = 5 limit 1",
    );
    me.call("update_profile", json!({"timezone": zone}));
    weigh(&me, 80.0, "today");
    weigh(&me, 81.0, "now");
    assert_eq!(world.sql("select value from measurements order by measured_at desc limit 1"), "81");
}
