//! A row's measurements.

use crate::transfer::import::fields::Field;
use crate::transfer::import::record::{Read, Record, Trouble, When};
use crate::transfer::import::row::Row;
use crate::transfer::import::titles::{is_one_of, title};

/// Our kinds, and what apps call them.
const METRICS: [(&str, &str); 5] = [
    ("weight", "weight|body weight"),
    ("body_fat", "body fat|body fat percent|body fat percentage"),
    ("waist", "waist|waist size"),
    ("steps", "steps|daily steps|daily steps count"),
    ("water", "water"),
];

fn reading(kind: &'static str, value: f64, unit: &str, when: When) -> Record {
    Record { amount: Some(value), unit: Some(unit.into()), ..Record::new(kind, when) }
}

fn weigh_in(row: &Row, when: When) -> Read<Option<Record>> {
    let Some((value, unit)) = row.weight()? else { return Ok(None) };
    let beside_stones = |field| if unit == "st" { row.number(field) } else { Ok(None) };
    let pounds = row.weight_in_words()?.and_then(|(.., pounds)| pounds).or(beside_stones(Field::Pounds)?);
    Ok(Some(Record { pounds, ounces: beside_stones(Field::Ounces)?, ..reading("weight", value, unit, when) }))
}

/// A zero is no reading.
pub fn in_columns(row: &Row, when: When) -> Read<Vec<Record>> {
    let mut records = Vec::from_iter(row.or_unknown(weigh_in(row, when))?);
    let fat_mass = row.or_unknown(row.measure(Field::FatMass))?;
    match (row.or_unknown(row.positive(Field::BodyFat))?, fat_mass.zip(records.first())) {
        (Some(percent), _) => records.push(reading("body_fat", percent, "%", when)),
        (None, Some(((fat, unit), weight))) if weight.unit.as_deref() == Some(unit) => {
            records.push(Record { body_mass: weight.amount, ..reading("body_fat", fat, "%", when) });
        }
        _ => {}
    }
    let counted = |steps| Record { note: row.name(Field::Source), ..reading("steps", steps, "steps", when) };
    records.extend(row.or_unknown(row.positive(Field::Steps))?.map(counted));
    for (kind, field, titles) in
        [("waist", Field::Waist, "Waist (cm) or Waist (in)"), ("water", Field::Water, "Water (ml) or Water (fl oz)")]
    {
        let has_unit = row.table.columns(field).any(|column| !column.unit.is_empty());
        if has_unit || row.unsaid_unit(field).is_some() {
            let measured = row
                .or_unknown(row.measure(field))?
                .map(|(value, unit)| (value, row.unsaid_unit(field).unwrap_or(unit)));
            records.extend(measured.map(|(value, unit)| reading(kind, value, unit, when)));
        } else if row.text(field).is_some() {
            row.remark(format!(
                "The {kind} was left unknown, because it has no unit. Rename the column {titles} to import it."
            ));
        }
    }
    Ok(records)
}

/// One measurement a row. Another app's may be named with its device: "Weight (Withings)".
pub fn metric(row: &Row) -> Read<Record> {
    let name = row.name(Field::Metric).ok_or_else(|| row.missing(Field::Metric))?;
    let kind = if row.table.format.is_ours() {
        METRICS.iter().map(|(kind, _)| *kind).find(|kind| kind.eq_ignore_ascii_case(&name)).unwrap_or("named")
    } else {
        let plain = title(name.split('(').next().unwrap_or_default());
        let known = METRICS.iter().find(|(_, names)| is_one_of(&plain, names));
        known.ok_or_else(|| Trouble::LeftOut("metrics other than weight, body fat, waist, steps and water".into()))?.0
    };
    let value = row.number(Field::Amount)?.ok_or_else(|| row.missing(Field::Amount))?;
    let unit = if kind == "weight" { Some(row.weight_unit(Field::Unit)?.into()) } else { row.name(Field::Unit) };
    let reading = Record::new(kind, row.when()?);
    Ok(Record { name: Some(name), amount: Some(value), unit, pounds: row.number(Field::Pounds)?, ..reading })
}
