//! What a column can hold, and the titles that plainly say so.

use clap::ValueEnum;

use self::Field::*;
use super::titles::Header;

/// Those that are skipped cannot be named with `--column`.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
#[value(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Field {
    Date, Time, Meal, Food, Amount, Unit, Grams,
    #[value(alias = "kcal", alias = "energy")] Calories,
    Protein, Carbs, Fat, Fiber, Sugar, Alcohol, Polyols, Note,
    Weight, Pounds, BodyFat, Waist, Steps, Water,
    Exercise, Reps, Seconds, Distance, Rpe,
    #[value(skip)] Deleted,
    #[value(skip)] WeightUnit,
    #[value(skip)] Ounces,
    #[value(skip)] FatMass,
    #[value(skip)] Metric,
    #[value(skip)] DistanceUnit,
    #[value(skip)] SetType,
    #[value(skip)] SetOrder,
    #[value(skip)] WarmUp,
    #[value(skip)] LocalTime,
    #[value(skip)] TimeZone,
    #[value(skip)] MealType,
    #[value(skip)] Estimated,
    #[value(skip)] Incomplete,
    #[value(skip)] CarbsBasis,
    #[value(skip)] Burned,
    #[value(skip)] Offset,
    #[value(skip)] Source,
}

/// In the order of `Record::nutrients`.
pub const FIGURES: [Field; 8] = [Calories, Protein, Carbs, Fat, Fiber, Sugar, Alcohol, Polyols];
pub const OF_EVERY_ROW: [Field; 3] = [Date, Time, Deleted];
pub const OF_FOOD: [Field; 6] = [Meal, Food, Amount, Unit, Grams, Note];
pub const OF_THE_BODY: [Field; 9] = [Weight, WeightUnit, Pounds, Ounces, BodyFat, FatMass, Waist, Steps, Water];
pub const OF_A_SET: [Field; 9] = [Exercise, Reps, Weight, WeightUnit, Seconds, Distance, DistanceUnit, Rpe, SetType];

/// Each unit by our name, with its spellings. The empty spelling is a title with no unit.
type Units = &'static [(&'static str, &'static str)];

const BARE: Units = &[("", "")];
const ENERGY: Units = &[("kcal", "kcal|cals|cal"), ("kj", "kj")];
const IN_GRAMS: Units = &[("g", "g|grams|in g"), ("", "")];
const BODY_MASS: Units = &[("kg", "kg|kgs|in kg"), ("lb", "lb|lbs|pounds|in lbs"), ("st", "st|stone")];
const MASS_ALONE: Units = &[("st", "st|stone|stones"), ("kg", "kg|kgs|kilograms"), ("lb", "lb|lbs|pounds")];
const LENGTH: Units = &[("cm", "cm"), ("in", "in|inches"), ("", "")];
const VOLUME: Units = &[("ml", "ml"), ("l", "l|litres|liters"), ("fl_oz", "fl oz|oz"), ("cup", "cups"), ("", "")];
const WAY: Units = &[("m", "m|meters"), ("km", "km"), ("mi", "miles|mi"), ("yd", "yd"), ("ft", "ft|feet"), ("", "")];

const WEIGHT: &str = "weight|body weight|bodyweight|body mass|bodymass|weight body mass|gewicht|körpergewicht|poids|peso|\
    vikt|vægt|vekt|paino|waga|вес|体重";
const FAT_MASS: &str = "fat mass|fettmasse|masse grasse|gras|masa grasa|massa grassa|massa gorda|vetmassa|fettmassa|\
    fedtmasse|rasvamassa|masa tłuszczowa|жировая масса|体脂肪量|脂肪量";
const CALORIES: &str =
    "calories|cals|calories in|calories eaten|calories consumed|calorie intake|total calories|kalorien|calorías";

/// A title is a name and then a unit; with the empty name, the unit alone. Earlier ones are preferred.
const PLAIN: &[(Field, &str, Units)] = &[
    (Date, "date|day|start time|date time|datetime|timestamp|start date|start|datum|fecha|data|dato", BARE),
    (Time, "time|uhrzeit|zeit|heure|hora", BARE),
    (Deleted, "deleted", BARE),
    (Meal, "meal|mahlzeit|repas", BARE),
    (Food, "food name|food|food item|lebensmittel|aliment|alimento", BARE),
    (Amount, "amount|quantity|qty|servings|menge", BARE),
    (Unit, "unit|units|einheit", BARE),
    (Grams, "grams|weight g|amount g|quantity g", BARE),
    (Note, "note|notes", BARE),
    (Calories, "calories|energy|energie|énergie|energía|kalorien|intake|", ENERGY),
    (Calories, CALORIES, BARE),
    (Protein, "protein|proteins|eiweiß|protéines|proteínas", IN_GRAMS),
    (Carbs, "carbs|carbohydrates|carbohydrate|carb|total carbs|kohlenhydrate|glucides|carbohidratos", IN_GRAMS),
    (Fat, "fat|fats|total fat|fett|lipides|grasas", IN_GRAMS),
    (Fiber, "fiber|fibre|dietary fiber|ballaststoffe", IN_GRAMS),
    (Sugar, "sugars|sugar|total sugars|zucker", IN_GRAMS),
    (Alcohol, "alcohol g", BARE),
    (Polyols, "polyols|sugar alcohols|sugar alcohol", IN_GRAMS),
    (Weight, WEIGHT, BODY_MASS),
    (Weight, "weight grams", &[("g", "")]),
    (Weight, "", MASS_ALONE),
    (Weight, WEIGHT, BARE),
    (WeightUnit, "weight unit", BARE),
    (Pounds, "pounds|lb|lbs", BARE),
    (Ounces, "ounces|oz", BARE),
    (
        BodyFat,
        "body fat percent|body fat percentage|body fat|bodyfat|bodyfat percent|bf percent|fat percent|körperfett",
        BARE,
    ),
    (FatMass, FAT_MASS, BODY_MASS),
    (Waist, "waist", LENGTH),
    (Steps, "steps|step count|total steps|schritte|pasos", BARE),
    (Water, "water|wasser", VOLUME),
    (Exercise, "exercise|exercise name|exercise title", BARE),
    (Reps, "reps", BARE),
    (Seconds, "seconds|duration seconds", BARE),
    (Distance, "distance|distance short|distance long", WAY),
    (DistanceUnit, "distance unit", BARE),
    (Rpe, "rpe", BARE),
    (SetType, "set type", BARE),
];

impl Field {
    pub fn name(self) -> String {
        self.to_possible_value().map_or_else(|| format!("{self:?}").to_lowercase(), |value| value.get_name().into())
    }

    pub fn choices() -> String {
        Self::value_variants().iter().map(|field| field.name()).collect::<Vec<_>>().join(", ")
    }

    fn plain_titles(self) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        PLAIN.iter().filter(move |(field, ..)| *field == self).flat_map(|(_, names, units)| {
            units.iter().flat_map(move |(unit, spellings)| {
                spellings.split('|').flat_map(move |spelling| names.split('|').map(move |name| (name, spelling, *unit)))
            })
        })
    }

    /// The columns whose titles plainly say this, best first.
    pub fn plainly_in(self, header: &Header) -> impl Iterator<Item = Column> {
        self.plain_titles().filter_map(move |(name, spelling, unit)| {
            Some(Column { field: self, place: header.place(format!("{name} {spelling}").trim())?, unit })
        })
    }

    /// A column that is known to hold this, with any unit that its title ends in.
    pub fn at(self, header: &Header, place: usize) -> Column {
        let title = format!(" {}", header.titles[place]);
        let unit = self.plain_titles().find(|(_, spelling, _)| title.ends_with(&format!(" {spelling}")));
        Column { field: self, place, unit: unit.map_or("", |(.., unit)| unit) }
    }
}

#[derive(Clone, Copy)]
pub struct Column {
    pub field: Field,
    pub place: usize,
    /// Empty if the title gives none.
    pub unit: &'static str,
}
