//! The micronutrient columns, which every app names in much the same way.

use std::sync::LazyLock;

use serde::Serialize;

use super::fields::Column;
use super::formats::{Bare, Format};
use super::titles::Header;

/// A line of `data/nutrients.csv`.
#[derive(serde::Deserialize)]
pub struct Nutrient {
    #[serde(rename = "nutrient")]
    pub name: String,
    unit: String,
    /// A column's title, where that is not the name.
    export_title: String,
    /// The unit that apps leave unsaid.
    bare_unit: String,
    pub apple_type: Option<String>,
}

pub static NUTRIENTS: LazyLock<Vec<Nutrient>> = LazyLock::new(|| {
    csv::Reader::from_reader(&include_bytes!("../../../data/nutrients.csv")[..]).deserialize().flatten().collect()
});

#[derive(Serialize)]
pub struct Micronutrient {
    pub nutrient: &'static str,
    pub unit: String,
    #[serde(skip)]
    pub place: usize,
}

/// Of the signs that can come before a g, only micro is not a plain letter.
fn is_in_micrograms(written: &str) -> bool {
    let before = written.trim_end_matches([')', ']', ' ']).strip_suffix(['g', 'G']).unwrap_or_default();
    before.ends_with(|sign: char| sign == '?' || !(sign.is_ascii() || sign.is_whitespace()))
}

/// The columns whose unit is known, and a remark on those whose unit is not.
pub fn in_header(header: &Header, format: &Format, taken: &[Column]) -> (Vec<Micronutrient>, Option<String>) {
    let (mut known, mut unsettled) = (Vec::new(), Vec::new());
    let are_in_grams = format.bare_micronutrients == Bare::Grams;
    for Nutrient { name, unit: own_unit, export_title, bare_unit, .. } in NUTRIENTS.iter() {
        let nutrient = name.as_str();
        let own = nutrient.replace('_', " ");
        let titled = header.titled().filter(|(place, _)| taken.iter().all(|column| column.place != *place)).filter_map(
            |(place, title)| {
                let unit_after = |name: &str| match title.strip_prefix(name).filter(|_| !name.is_empty())? {
                    "" => Some(""),
                    rest => rest.strip_prefix(' '),
                };
                Some((place, unit_after(&own).or_else(|| unit_after(export_title))?))
            },
        );
        for (place, unit) in titled {
            let unit = match unit {
                "" if format.bare_micronutrients == Bare::Usual => bare_unit,
                "" if are_in_grams => "g",
                _ if is_in_micrograms(&header.written[place]) => "ug",
                unit => unit,
            };
            // What an IU of vitamin A or E weighs depends on the form that it came in.
            let is_known = ["mg", "ug", "mcg"].contains(&unit) || (nutrient, unit) == ("vitamin_d", "iu");
            // For a vitamin or a trace mineral, "g" is what is left of a damaged "µg".
            if is_known || (unit == "g" && (own_unit == "g" || !bare_unit.is_empty() || are_in_grams)) {
                known.push(Micronutrient { nutrient, unit: unit.into(), place });
                break;
            }
            unsettled.push(header.written[place].trim());
        }
    }
    let is_salt = |title: &&str| title.starts_with("salt") && (are_in_grams || *title == "salt g");
    let salt = header.titled().find(|(_, title)| is_salt(title));
    known.extend(salt.map(|(place, _)| Micronutrient { nutrient: "salt", unit: "g".into(), place }));
    let remark =
        format!("These columns were left unknown, because their unit is not settled: {}.", unsettled.join(", "));
    (known, (!unsettled.is_empty()).then_some(remark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_list_is_read() {
        assert_eq!(NUTRIENTS.len(), include_str!("../../../data/nutrients.csv").lines().count() - 1);
    }
}
