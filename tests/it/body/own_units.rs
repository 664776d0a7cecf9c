//! Kilojoules, fluid ounces, and a weight with no unit.

use crate::support::*;

#[test]
fn a_target_in_kilojoules_is_read_back_in_them() {
    let (_world, me) = diary();
    assert!(me.call("set_targets", json!({"kcal": 8700}))["say"].text().contains("8700 kJ, which is 2079 kcal"));
    assert!(me.call("set_targets", json!({"kj": 8700}))["say"].text().contains(": 8700 kJ."));
    let entry = me.eat(200, "lecso", "now");
    assert_eq!(entry["say"], "Logged 200 g of lecso, 1674 kJ. Today comes to 1674 kJ, with 7026 left.");
    assert_eq!(entry["totals"].pick("kcal kj"), json!([400, 1673.6]));
    me.refused("invalid_argument", "set_targets", json!({"kj": 8700, "kcal": 2000}));
    me.call("update_profile", json!({"energy_unit": "kcal"}));
    assert_eq!(me.day("today")["say"], "Today comes to 400 kcal, with 1679 left.");
}

#[test]
fn a_water_target_in_fluid_ounces_is_read_back_in_them() {
    let (_world, me) = diary();
    assert!(me.call("set_targets", json!({"water_fl_oz": 64}))["say"].text().contains("64 fl oz water"));
    let drunk = me.call("log_measurement", json!({"kind": "water", "value": 16, "unit": "oz"}));
    assert_eq!(drunk["say"], "That makes 16 fl oz of water for the day, of 64 fl oz.");
    assert_eq!([&drunk["remaining"]["water_fl_oz"], &me.day("today")["water_fl_oz"]], [48, 16]);
}

#[test]
fn a_first_weight_with_no_unit_follows_the_country_unless_it_is_odd_there() {
    let world = World::new();
    for (zone, value, unit) in [
        ("America/Chicago", 180.0, Some("lb")),
        ("America/Chicago", 350.0, Some("lb")),
        ("America/Chicago", 80.0, None),
        ("Europe/Berlin", 80.0, Some("kg")),
        ("Europe/Berlin", 180.0, None),
        ("Europe/London", 12.5, Some("st")),
        ("Europe/London", 80.0, Some("kg")),
        ("UTC", 80.0, None),
    ] {
        let reply = world.member_in(zone).try_call("log_measurement", json!({"kind": "weight", "value": value}));
        assert_eq!(reply.as_ref().ok().map(|reply| reply["unit"].text()), unit, "{zone} {value}");
    }
}

#[test]
fn a_question_is_asked_in_kilojoules() {
    let world = World::new();
    let me = world.member_in("Australia/Sydney");
    let asked = me.log(meal(&[weighed(4000, "lecso")]));
    assert!(asked["say"].text().contains("33472 kJ") && !asked["say"].text().contains("kcal"), "{asked}");
}
