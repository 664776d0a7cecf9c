//! The HealthKit types that a diary keeps, and their units.

use crate::transfer::import::micronutrients::{Micronutrient, NUTRIENTS};

/// Each of Apple's units, ours, and how many of ours it is.
type Units = &'static [(&'static str, &'static str, &'static str)];

const ENERGY: Units = &[("kcal", "kcal", "1"), ("Cal", "kcal", "1"), ("kJ", "kj", "1"), ("J", "kj", "0.001")];
const MASS: Units = &[("g", "g", "1"), ("mg", "g", "1e-3"), ("mcg", "g", "1e-6"), ("oz", "g", "28.349523125")];
const BODY_MASS: Units = &[("kg", "kg", "1"), ("lb", "lb", "1"), ("st", "st", "1"), ("g", "kg", "0.001")];
const VOLUME: Units = &[
    ("mL", "ml", "1"),
    ("L", "ml", "1000"),
    ("fl_oz_us", "ml", "29.5735295625"),
    ("fl_oz_imp", "ml", "28.4130625"),
    ("cup_us", "ml", "236.5882365"),
    ("cup_imp", "ml", "284.130625"),
    ("pt_us", "ml", "473.176473"),
    ("pt_imp", "ml", "568.26125"),
];

const TYPES: [(&str, &str, Units); 11] = [
    ("StepCount", "steps", &[("count", "steps", "1")]),
    ("BodyMass", "weight", BODY_MASS),
    // Its "%" is a fraction.
    ("BodyFatPercentage", "body_fat", &[("%", "%", "100")]),
    ("WaistCircumference", "waist", &[("cm", "cm", "1"), ("in", "in", "1"), ("m", "cm", "100")]),
    ("DietaryWater", "water", VOLUME),
    ("DietaryEnergyConsumed", "energy", ENERGY),
    ("DietaryProtein", "protein", MASS),
    ("DietaryCarbohydrates", "carbs", MASS),
    ("DietaryFatTotal", "fat", MASS),
    ("DietaryFiber", "fiber", MASS),
    ("DietarySugar", "sugar", MASS),
];

/// Our name for a type, and its units.
pub fn kind_of(identifier: &str) -> Option<(&'static str, Units)> {
    let name = identifier.strip_prefix("HKQuantityTypeIdentifier")?;
    TYPES.iter().find(|(own, ..)| *own == name).map(|(_, kind, units)| (*kind, *units)).or_else(|| {
        let nutrient = NUTRIENTS.iter().find(|nutrient| nutrient.apple_type.as_deref() == Some(name))?;
        Some((nutrient.name.as_str(), MASS))
    })
}

pub fn micronutrients() -> Vec<Micronutrient> {
    let known = NUTRIENTS.iter().filter(|nutrient| nutrient.apple_type.is_some());
    known.enumerate().map(|(place, known)| Micronutrient { nutrient: &known.name, unit: "g".into(), place }).collect()
}
