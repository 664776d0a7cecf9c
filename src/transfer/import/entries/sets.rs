//! A row's training set.

use crate::transfer::import::fields::Field;
use crate::transfer::import::record::{Read, Record, Trouble};
use crate::transfer::import::row::Row;

fn distance(row: &Row) -> Read<Option<(f64, &'static str)>> {
    let measured = row.measure(Field::Distance)?;
    let Some((distance, "")) = measured else { return Ok(measured) };
    Ok(match row.text(Field::DistanceUnit).unwrap_or_default().to_lowercase().trim_end_matches('.') {
        "m" | "meters" | "metres" => Some((distance, "m")),
        "km" => Some((distance, "km")),
        "mi" | "miles" => Some((distance, "mi")),
        "yd" | "yards" => Some((distance, "yd")),
        "ft" | "feet" => Some((distance, "ft")),
        _ => {
            row.remark(
                "Distance was left unknown, because it has no unit. \
                 Rename the column Distance (km) or Distance (mi) to import it.",
            );
            None
        }
    })
}

/// Strong's Set Order is a number or a letter for a set, and a word in any language for a rest or a note.
fn is_warm_up(row: &Row) -> Read<bool> {
    let order = row.text(Field::SetOrder).unwrap_or_default().to_lowercase();
    let is_word = order.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    if ["rest timer", "note"].contains(&order.as_str()) || (is_word && row.positive(Field::Reps)?.is_none()) {
        return Err(Trouble::LeftOut("rest timers and notes".into()));
    }
    let is_typed_so = row.text(Field::SetType).is_some_and(|kind| kind.to_lowercase().starts_with("warm"));
    Ok(order.starts_with(['w', 'é', '热']) || is_typed_so || row.is_true(Field::WarmUp)?)
}

pub fn set(row: &Row) -> Read<Record> {
    let warmup = is_warm_up(row)?;
    let mut set = Record::new("set", row.when()?);
    set.nutrients[0] = row.number(Field::Burned)?;
    let (amount, unit) = row.weight()?.unzip();
    let (distance, distance_unit) = row.or_unknown(distance(row))?.unzip();
    let seconds = row.or_unknown(row.seconds())?;
    // No reps with a weight is a failed lift; with a time or a distance, reps don't apply.
    let is_failed_lift = row.table.format.is_ours() || (amount.is_some() && seconds.or(distance).is_none());
    let reps = row.number(Field::Reps)?.filter(|reps| *reps > 0.0 || is_failed_lift);
    if unit == Some("st") {
        return Err(Trouble::Bad("a set's weight is in kg or lb".into()));
    }
    let name = Some(row.name(Field::Exercise).ok_or_else(|| row.missing(Field::Exercise))?);
    let (unit, rpe) = (unit.map(String::from), row.or_unknown(row.positive(Field::Rpe))?);
    Ok(Record { name, amount, unit, reps, seconds, distance, distance_unit, rpe, warmup, ..set })
}
