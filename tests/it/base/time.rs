use crate::support::*;

#[test]
fn times_are_the_members_own_and_days_roll_over_on_the_wall_clock() {
    let world = World::new();
    let me = world.member_in("America/New_York");
    for (given, eaten_at, date) in [
        ("2025-06-10T20:00", "2025-06-10T20:00:00-04:00", "2025-06-10"),
        ("2025-06-11 00:00:00.123Z", "2025-06-10T20:00:00-04:00", "2025-06-10"),
        ("2025-06-11T09:00+09:00", "2025-06-10T20:00:00-04:00", "2025-06-10"),
        ("2025-06-11T03:59:59", "2025-06-11T03:59:59-04:00", "2025-06-10"),
        ("2025-06-11 4am", "2025-06-11T04:00:00-04:00", "2025-06-11"),
        ("2025-06-11", "2025-06-11T12:00:00-04:00", "2025-06-11"),
        ("2025-03-09T02:30", "2025-03-09T03:30:00-04:00", "2025-03-08"),
        ("2025-03-09T04:00", "2025-03-09T04:00:00-04:00", "2025-03-09"),
        ("2025-11-02T01:30", "2025-11-02T01:30:00-04:00", "2025-11-01"),
        ("2025-11-02T03:59", "2025-11-02T03:59:00-05:00", "2025-11-01"),
        ("1990-01-01", "1990-01-01T12:00:00-05:00", "1990-01-01"),
    ] {
        let draft = me.preview(meal(&[weighed(10, "lecso")]).with(at(given)));
        assert_eq!((draft["eaten_at"].text(), draft["day"]["date"].text()), (eaten_at, date), "{given}");
    }
}

#[test]
fn only_the_first_member_takes_the_systems_zone_and_no_entry_does() {
    let world = World::new();
    for zone in ["Asia/Tokyo", "America/Lima"] {
        let mut command = world.command("me");
        command.env("TZ", zone);
        assert_eq!(
            Member::start(command).preview(meal(&[weighed(10, "lecso")]))["eaten_at"],
            "2025-06-10T12:30:00+09:00"
        );
    }
}

#[test]
fn relative_times_in_the_small_hours() {
    let world = World::new();
    let at_half_past_one = |text: &str| {
        world.sql(&format!(
            "select (instant at time zone 'Europe/Berlin') || ' on ' || log_date
             from parse_moment('{text}', 'Europe/Berlin', 4, '2025-06-11 01:30+02', '12:00', null)"
        ))
    };
    for (text, moment) in [
        ("today", "2025-06-10 12:00:00 on 2025-06-10"),
        ("today 01:00", "2025-06-11 01:00:00 on 2025-06-10"),
        ("yesterday 02:00", "2025-06-10 02:00:00 on 2025-06-09"),
        ("Yesterday at 7:30 pm", "2025-06-09 19:30:00 on 2025-06-09"),
        ("22:00", "2025-06-10 22:00:00 on 2025-06-10"),
        ("02:30", "2025-06-11 02:30:00 on 2025-06-10"),
        ("02:31", "2025-06-10 02:31:00 on 2025-06-09"),
        ("2025-06-17", "2025-06-17 12:00:00 on 2025-06-17"),
    ] {
        assert_eq!(at_half_past_one(text), moment, "{text}");
    }
    assert!(
        run_sql(&world.url, "select parse_moment('2025-06-18', 'UTC', 4, '2025-06-10 12:00Z', '12:00', null)")
            .unwrap_err()
            .contains("out of range")
    );
}

#[test]
fn a_late_rollover_shifts_no_bare_date_and_no_past_entry() {
    let (_world, me) = diary();
    me.eat(100, "ugali", "2025-06-10T08:00");
    me.call("update_profile", json!({"rollover_hour": 14, "timezone": "pacific/auckland"}));
    let entry = me.commit(meal(&[weighed(100, "lecso")]).with(json!({"at": DAY, "meal_type": "breakfast"})));
    assert_eq!(json!([entry["day"]["date"], entry["day"]["totals"]["kcal"]]), json!([DAY, 400]));
    assert!(entry["now"].text().ends_with(" Pacific/Auckland"));
}

#[test]
fn the_week_of_a_clock_change_has_seven_days() {
    let (_world, me) = diary();
    for day in 22..=28 {
        me.eat(100, "lecso", &format!("2025-10-{day}T04:00"));
    }
    let week = me.call("get_trends", json!({"from": "2025-10-22", "to": "2025-10-28"}));
    assert_eq!(week["periods"].each("/totals/kcal"), json!(vec![200; 7]));
}

#[test]
fn what_is_not_a_time_or_a_zone_is_refused() {
    let (_world, me) = diary();
    let times = [
        "2025-02-29",
        "2025-13-01",
        "1989-12-31",
        "0000-01-01",
        "25:00",
        "8",
        "13pm",
        "10/06/2025",
        "today 12:00Z",
        "infinity",
    ];
    let zones = ["UTC+3", "CET", "+02:00", "Europe/Atlantis", "Foo/Bar5", "localtime"];
    for (field, value) in times.map(|time| ("at", time)).into_iter().chain(zones.map(|zone| ("timezone", zone))) {
        let message =
            me.refused("invalid_argument", "log_food", meal(&[weighed(10, "lecso")]).with(json!({field: value})));
        assert!(message.starts_with(&format!("{field}: \"{value}\"")), "{message}");
    }
}

#[test]
fn a_meals_type_comes_from_the_words_then_the_hour() {
    let (_world, me) = diary();
    for (words, time, kind) in [
        ("10 g lecso", "07:00", "breakfast"),
        ("10 g lecso", "19:00", "dinner"),
        ("10 g lecso for breakfast", "13:00", "breakfast"),
        ("10 g lecso after lunch", "16:00", "snack"),
    ] {
        let draft =
            me.preview(json!({"utterance": words, "items": [weighed(10, "lecso")], "at": format!("{DAY} {time}")}));
        assert_eq!(draft["meal"]["type"], kind, "{words}");
    }
}

#[test]
fn a_meal_is_offered_and_joined_only_on_request() {
    let (_world, me) = diary();
    let lunch = me.eat(100, "lecso", NOON);
    let offers = |time| me.preview(meal(&[weighed(10, "ugali")]).with(at(time)))["attachable_meals"].each("/id");
    assert_eq!((offers("2025-06-10T14:30"), offers("2025-06-10T19:00")), (json!([lunch["meal"]["id"]]), json!([])));
    let joined = me.log(json!({"utterance": "10 g ugali", "items": [weighed(10, "ugali")], "meal_id": lunch["meal"]["id"], "meal_name": "Other"}));
    assert_eq!(
        json!([joined["eaten_at"], joined["meal"]["name"], joined["meal"]["totals"]["kcal"]]),
        json!([lunch["eaten_at"], "Lunch", 220])
    );
}

#[test]
fn yesterday_in_the_words_but_not_in_the_time_is_pointed_out() {
    let (_world, me) = diary();
    let entry = me.log(json!({"utterance": "10 g lecso yesterday", "items": [weighed(10, "lecso")], "at": "now"}));
    assert!(entry["next"].text().contains("the words say yesterday"));
}

#[test]
fn a_time_that_is_corrected_a_little_may_cross_the_start_of_the_day() {
    let world = World::new();
    for (old, new, moment) in [
        ("05:00", "03:30", "2025-06-10 03:30:00 on 2025-06-09"),
        ("03:30", "05:00", "2025-06-11 05:00:00 on 2025-06-11"),
        ("20:00", "01:30", "2025-06-11 01:30:00 on 2025-06-10"),
        ("08:00", "21:00", "2025-06-10 21:00:00 on 2025-06-10"),
        ("12:00", "01:30", "2025-06-11 01:30:00 on 2025-06-10"),
    ] {
        let moved = world.sql(&format!(
            "select (instant at time zone 'UTC') || ' on ' || log_date
             from parse_moment('{new}', 'UTC', 4, '2025-06-12 12:00Z', '{old}', '2025-06-10')"
        ));
        assert_eq!(moved, moment, "{old} to {new}");
    }
}
