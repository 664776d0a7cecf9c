use super::food_table;
use crate::shapes::arguments::{Diet, Figure};
use crate::shapes::diary::Settings;
use crate::tool::{Effect, Tool};

pub fn tool(settings: &crate::settings::Settings) -> Tool {
    let settings = settings.clone();
    Tool::new::<Arguments, Updated>(
        "update_profile",
        "Change settings",
        Effect::Overwrites,
        "Change the user's settings, only when they ask, and their personal details; returns them all. A list replaces the \
old one. Past entries never move.",
    )
    .asking_outside()
    .handled_by(move |call, arguments| Box::pin(food_table::update(settings.clone(), call, arguments)))
}

crate::arguments! {
    struct Arguments {
        /// IANA name
        timezone: Option<String>,
        /// Such as GB. Picks meanings, sizes and tables; default: the time zone's
        country: Option<String>,
        /// Download that country's food table (GB, DE, FR, US), for its own foods and their vitamins
        food_table: Option<bool>,
        /// When a day starts; default 4
        #[schemars(range(min = 0, max = 23))]
        rollover_hour: Option<u8>,
        /// Doubts worth less are not asked about; default 150
        #[schemars(range(min = 0, max = 5000))]
        materiality_kcal: Option<f64>,
        /// Confirm every log and removal
        always_confirm: Option<bool>,
        display_name: Option<String>,
        sex: Option<Sex>,
        birth_date: Option<String>,
        #[schemars(range(min = 50, max = 275))]
        height_cm: Option<f64>,
        height_ft: Option<Figure>,
        height_in: Option<Figure>,
        /// Daily life, not counting training
        activity: Option<Activity>,
        pregnancy: Option<Pregnancy>,
        /// kg, lb or st
        weight_unit: Option<String>,
        energy_unit: Option<EnergyUnit>,
        /// How carbs are counted; default: as the country's labels do
        carbs: Option<Carbs>,
        /// Nutrients to give in every total and read-back: carbs, net_carbs, sodium, added_sugar...
        #[schemars(length(max = 12))]
        watch: Option<Vec<String>>,
        diet: Option<Diet>,
        /// What the diet also rules out: eggs, pork
        avoids: Option<Vec<String>>,
        /// The foods, not the condition. nuts covers peanuts, tree nuts does not
        allergies: Option<Vec<String>>,
        likes: Option<Vec<String>>,
        dislikes: Option<Vec<String>>,
        /// Let housemates' recipes and plans use diet, allergies, dislikes and targets
        share_diet: Option<bool>,
        /// Those whom the household feeds and who keep no diary
        #[schemars(length(max = 20))]
        guests: Option<Vec<Guest>>,
        clear: Option<Vec<Detail>>,
    }

    enum EnergyUnit {
        Kcal,
        Kj,
    }

    enum Carbs {
        WithFiber,
        WithoutFiber,
    }

    enum Sex {
        Male,
        Female,
    }

    enum Activity {
        Sedentary,
        Light,
        Moderate,
        Heavy,
    }

    enum Pregnancy {
        Pregnant,
        Breastfeeding,
    }

    struct Guest {
        name: String,
        #[schemars(range(min = 0.1, max = 20))]
        servings: Option<f64>,
        diet: Option<Diet>,
        allergies: Option<Vec<String>>,
        /// In every plan for named days, as a child is
        always: Option<bool>,
    }

    enum Detail {
        Country,
        DisplayName,
        Sex,
        BirthDate,
        HeightCm,
        Activity,
        Pregnancy,
        WeightUnit,
        EnergyUnit,
        Carbs,
        Watch,
        Diet,
        Allergies,
        Likes,
        Dislikes,
        Avoids,
        Guests,
    }
}

crate::replies! {
    struct Updated {
        settings: Settings,
        remark: Option<String>,
        next: Option<String>,
    }
}
