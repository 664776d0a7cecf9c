//! Apple Health's export. The member lives in Berlin.

use crate::support::*;

/// `span` is a start and an end on the day, such as "10:00-10:10".
fn record(source: &str, kind: &str, amount: &str, span: &str, inside: &str) -> String {
    let ((value, unit), (start, end)) = (amount.split_once(' ').unwrap(), span.split_once('-').unwrap_or((span, span)));
    format!(
        "<Record type=\"HKQuantityTypeIdentifier{kind}\" sourceName=\"{source}\" unit=\"{unit}\" \
         startDate=\"{DAY} {start}:00 +0200\" endDate=\"{DAY} {end}:00 +0200\" value=\"{value}\">{inside}</Record>\n"
    )
}

fn named(food: &str) -> String {
    format!("<MetadataEntry key=\"HKFoodType\" value=\"{food}\"/>")
}

/// Its DTD lacks a bracket, as some do.
fn export(records: &[String]) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE HealthData [\n<!ELEMENT HealthData (Record)*\n]>\n\
         <HealthData locale=\"de_DE\">\n{}</HealthData>\n",
        records.concat()
    )
}

#[test]
fn steps_that_a_phone_and_a_watch_both_saw_count_once() {
    let world = World::new();
    let me = world.mover();
    let steps = |source, count: u32, span| record(source, "StepCount", &format!("{count} count"), span, "");
    let mut records = vec![
        steps("Phone", 1000, "10:00-10:10"),
        steps("Phone", 500, "10:10-10:20"),
        steps("Watch", 600, "10:01-10:05"),
        steps("Watch", 550, "10:05-10:10"),
        steps("Watch", 200, "15:00-15:02"),
        steps("Watch", 200, "15:00-15:02"),
    ];
    me.import(export(&records));
    assert_eq!(me.day(DAY)["steps"], 1150 + 500 + 200);
    records.push(steps("Band", 4000, "00:00-23:59"));
    me.import(export(&records));
    assert_eq!(me.day(DAY)["steps"], 4000);
}

#[test]
fn each_food_and_reading_counts_once_however_the_export_is_packed() {
    let world = World::new();
    let eaten = |kind, amount, time, inside: &str| record("App", &format!("Dietary{kind}"), amount, time, inside);
    let soup = eaten("EnergyConsumed", "1255.2 kJ", "12:30", "") + &eaten("Sodium", "900 mg", "12:30", "");
    let egg =
        eaten("EnergyConsumed", "70 Cal", "08:00", &named("Ei")) + &eaten("Protein", "6 g", "08:00", &named("Ei"));
    let xml = export(&[
        record("Scale", "BodyMass", "158.7 lb", "07:00", ""),
        record("App", "BodyMass", "158.7 lb", "07:05", ""),
        record("Scale", "BodyFatPercentage", "0.215 %", "07:00", ""),
        record("Watch", "HeartRate", "61 count/min", "07:00", &named("no food")),
        record("Scale", "BodyMass", "70 furlongs", "07:00", ""),
        eaten("Water", "8 fl_oz_us", "09:00", "").repeat(2),
        egg.repeat(2),
        soup.clone(),
        format!(
            "<Correlation type=\"HKCorrelationTypeIdentifierFood\">{}\n{soup}</Correlation>\n",
            named("Pho &amp; lime")
        ),
    ]);
    let utf16: Vec<u8> = format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let beside: [(&str, &[u8]); 3] = [
        ("apple_health_export/export_cda.xml", b"<ClinicalDocument/>"),
        ("apple_health_export/Export.xml", xml.as_bytes()),
        ("apple_health_export/electrocardiograms/ecg.csv", b"Name,Someone\n"),
    ];
    let me = world.mover();
    let report = me.import(&xml);
    assert_eq!((&report["format"], counts(&report)), (&json!("apple_health"), json!([7, 0, [10]])));
    assert_eq!(readings(&me, DAY), ["body_fat 21.5 %", "water 236.6 ml", "water 236.6 ml", "weight 158.7 lb"]);
    let day = me.day(DAY);
    assert_eq!(day["meals"].each("/logs/0/items/0/name"), json!(["Ei", "Pho & lime"]));
    assert_eq!((&day["totals"]["kcal"], &day["totals"]["protein_g"]), (&json!(440), &json!(12)));
    assert_eq!(micronutrient(&me, DAY, "sodium"), 900);
    for again in [zipped(&beside), utf16, xml.replace('\n', "").into(), xml.replace('\n', "\r\n").into()] {
        let report = me.import(again);
        assert_eq!(json!([report["added"], report["already_present"], report["warnings"]]), json!([0, 7, []]));
    }
}

#[test]
fn a_time_written_with_the_other_seasons_offset_is_put_right_and_a_foreign_one_is_kept() {
    let world = World::new();
    let me = world.mover();
    let late = |kcal, offset| record("App", "DietaryEnergyConsumed", kcal, "23:30", "").replace("+0200", offset);
    me.import(export(&[late("100 kcal", "+0100"), late("200 kcal", "-0400")]));
    assert_eq!((me.kcal("2025-06-11"), me.kcal(DAY)), (json!(100), json!(200)));
}

#[test]
fn a_cut_or_bloated_export_adds_nothing() {
    let world = World::new();
    let me = world.mover();
    let weight = record("Scale", "BodyMass", "70 kg", "07:00", "");
    let xml = export(&[weight.clone(), weight.clone()]);
    for cut in [14, 40] {
        assert!(me.import_fails(&xml[..xml.len() - cut], &[]).contains("cut short"));
    }
    assert!(me.import_fails(export(&[weight, "x".repeat(2_100_000)]), &[]).contains("over 2 MB"));
    assert_eq!(world.sql("select count(*) from measurements"), "0");
}
