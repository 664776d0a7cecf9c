//! Ten years of food in the widest layout, ten times as many rows, and Apple Health's largest file.

use std::fmt::Write;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::builds::{against, other_world, print_header};
use crate::support::*;

const MICRONUTRIENTS: &str = "Caffeine (mg),Water (g),B1 (Thiamine) (mg),B2 (Riboflavin) (mg),B3 (Niacin) (mg),\
    B6 (Pyridoxine) (mg),B12 (Cobalamin) (µg),Folate (µg),Vitamin A (µg),Vitamin C (mg),Vitamin D (IU),Vitamin E (mg),\
    Vitamin K (µg),Calcium (mg),Copper (mg),Iron (mg),Magnesium (mg),Phosphorus (mg),Potassium (mg),Selenium (µg),\
    Sodium (mg),Zinc (mg),Cholesterol (mg),Monounsaturated (g),Polyunsaturated (g),Saturated (g)";

/// 1,500 foods, each eaten in up to `amounts` different amounts.
pub fn cronometer_export(rows: usize, amounts: usize) -> String {
    let mut text =
        format!("Day,Time,Group,Food Name,Amount,Energy (kcal),Protein (g),Carbs (g),Fat (g),{MICRONUTRIENTS}\n");
    let first_day = chrono::NaiveDate::from_ymd_opt(2015, 1, 1).unwrap();
    for row in 0..rows {
        let (food, grams) = (row * 7919 % 1500, (50 + row / 1500 % amounts) as f64);
        let day = first_day + chrono::Days::new((row * 3650 / rows) as u64);
        let meal = ["08:00,Breakfast", "12:30,Lunch", "16:00,Snacks", "19:00,Dinner"][row % 4];
        let name = format!("{}, {}, batch {food}", crate::FOODS[food % 24], crate::FOODS[food / 24 % 24]);
        write!(
            text,
            "{day},{meal},\"{name}\",{grams:.2} g,{:.2},{:.2},{:.2},{:.2}",
            grams * 2.0,
            grams * 0.12,
            grams * 0.2,
            grams * 0.08
        )
        .unwrap();
        (1..=26)
            .for_each(|column| write!(text, ",{:.2}", grams * ((food * column) % 1499 + 1) as f64 / 5000.0).unwrap());
        text.push('\n');
    }
    text
}

/// The seconds, and the peak memory in megabytes.
fn import(world: World, path: &Path, rows: usize) -> (f64, f64) {
    let me = world.mover();
    let start = Instant::now();
    let mut import = me.command("import").arg(path).stdout(Stdio::piped()).spawn().unwrap();
    let mut peak: f64 = 0.0;
    while import.try_wait().unwrap().is_none() {
        peak = peak.max(crate::resident_megabytes(import.id()));
        std::thread::sleep(Duration::from_millis(100));
    }
    let seconds = start.elapsed().as_secs_f64();
    assert!(String::from_utf8(import.wait_with_output().unwrap().stdout).unwrap().contains(&format!("{rows} added")));
    (seconds, peak)
}

fn seconds_to_import(title: &str, rows: usize, other: Option<World>, write: impl Fn(&mut dyn io::Write)) -> f64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    write(&mut io::BufWriter::new(&file));
    let (seconds, peak) = import(World::new(), file.path(), rows);
    let compared = against(seconds, other.map(|world| import(world, file.path(), rows).0));
    println!(
        "| {title} | {} MB | {seconds:.1} s | {peak:.0} MB |{compared}",
        file.path().metadata().unwrap().len() / 1_000_000
    );
    seconds
}

/// Ten years of a weigh-in, ten foods, and 100 walks that two devices saw, a day. Heart rates make up the 2 GB.
fn write_health_export(out: &mut dyn io::Write) {
    writeln!(out, "<HealthData>").unwrap();
    for day in chrono::NaiveDate::from_ymd_opt(2015, 1, 1).unwrap().iter_days().take(3650) {
        let mut record = |kind: &str, source: &str, unit: &str, value: usize, minute: usize| {
            let at = |second| format!("{day} {:02}:{:02}:{second:02} +0100", 6 + minute / 60 % 16, minute % 60);
            let (start, end) = (at(0), at(50));
            writeln!(out, r#"<Record type="HKQuantityTypeIdentifier{kind}" sourceName="{source}" sourceVersion="10.4" unit="{unit}" creationDate="{end}" startDate="{start}" endDate="{end}" value="{value}"/>"#).unwrap();
        };
        record("BodyMass", "Scale", "kg", 71, 0);
        for food in 0..10 {
            record("DietaryEnergyConsumed", "App", "kcal", 200 + food, 80 * food);
            ["Protein", "Carbohydrates", "FatTotal"]
                .iter()
                .for_each(|kind| record(&format!("Dietary{kind}"), "App", "g", 12, 80 * food));
        }
        (0..200)
            .for_each(|walk| record("StepCount", ["Phone", "Watch"][walk % 2], "count", 80 + walk % 7, walk / 2 * 9));
        (0..2150).for_each(|beat| record("HeartRate", "Watch", "count/min", 60 + beat % 30, beat));
    }
    writeln!(out, "</HealthData>").unwrap();
}

pub fn run() {
    let cronometer = |rows, amounts| {
        move |out: &mut dyn io::Write| out.write_all(cronometer_export(rows, amounts).as_bytes()).unwrap()
    };
    print_header(&["Import", "File", "Time", "Peak resident"]);
    let distinct = seconds_to_import("50,000 rows, no two alike", 50_000, other_world(), cronometer(50_000, 1000));
    seconds_to_import("50,000 rows, 5 amounts of each food", 50_000, other_world(), cronometer(50_000, 5));
    seconds_to_import("Apple Health, ten years", 12 * 3650, None, write_health_export);
    let tenfold = seconds_to_import("500,000 rows, no two alike", 500_000, None, cronometer(500_000, 1000));
    println!("\nTen times the rows take {:.1} times as long", tenfold / distinct);
}
