// Five weeks of a made-up diary, and a call that fills each card from it.

export function weighed(grams, food) {
  return { said: `${grams} g ${food}`, ingredients: [{ food, amount: grams, unit: "g" }] };
}

export function meal(items, more = {}) {
  return { utterance: items.map((item) => item.said).join(" and "), items, ...more };
}

const MEALS = {
  "07:40": [
    { oats: 70, "whole milk": 250, banana: 120 },
    { "boiled eggs": 120, "wholemeal toast": 80, butter: 12 },
  ],
  "12:45": [
    { "cooked chicken breast": 160, "cooked rice": 260, broccoli: 120 },
    { "wholemeal bread": 140, cheddar: 55, apple: 180 },
  ],
  "19:10": [
    { "cooked salmon": 180, "boiled potatoes": 350, "green beans": 120, "olive oil": 10 },
    { "cooked pasta": 320, "cooked ground turkey": 150, parmesan: 20 },
  ],
  "16:00": [{ almonds: 30, orange: 150 }],
};

async function logAccepted(client, args) {
  const draft = await client.use("log_food", { ...args, from_pantry: false });
  const accept = draft.problems.map((problem) => problem.code);
  await client.use("commit_log", { staging_id: draft.staging_id, accept, user_said: "yes" });
}

export async function fillDiary(client, days = 35) {
  const today = (await client.use("get_day")).date;
  const ago = (count) => new Date(Date.parse(today) - count * 86_400_000).toISOString().slice(0, 10);
  await client.use("update_profile", { sex: "female", birth_date: "1991-04-02", height_cm: 171, activity: "light" });
  await client.use("set_targets", {
    from: ago(60),
    kcal: 2100,
    protein_g: 130,
    carbs_g: 230,
    fat_g: 70,
    water_ml: 2000,
  });
  for (let back = days; back >= 0; back--) {
    const wobble = ((back * back * 37 + back * 11) % 23) / 23 - 0.6;
    for (const [time, choices] of Object.entries(MEALS).filter(
      ([time]) => back % 11 !== 5 && (back > 0 || time < "19"),
    )) {
      const foods = Object.entries(choices[(back + Number(time[1])) % choices.length]);
      await logAccepted(
        client,
        meal(
          foods.map(([food, grams]) => weighed(Math.round((grams * (1 + wobble / 3)) / 5) * 5, food)),
          { at: `${ago(back)} ${time}` },
        ),
      );
    }
    if (back % 6 !== 4)
      await client.use("log_measurement", {
        kind: "weight",
        value: (71.2 + back * 0.045 + wobble).toFixed(1),
        unit: "kg",
        at: ago(back),
      });
    if (back % 4 === 1) {
      const gain = Math.floor((days - back) / 6) * 2.5;
      const sets = [
        { exercise: "squat", reps: 8, weight: 40, unit: "kg", warmup: true },
        { exercise: "squat", reps: 5 + (back % 3), weight: 65 + gain, count: 3 },
        { exercise: "bench press", reps: 8, weight: 37.5 + gain / 2, unit: "kg", count: 3 },
        { exercise: "pull-up", reps: 4 + gain / 2.5, weight: 0, count: 2 },
      ];
      await client.use("log_sets", { sets, at: `${ago(back)} 18:00` });
    }
  }
  const nutrition = { kcal: 430, protein_g: 6, carbs_g: 55, fat_g: 21, source: "llm_estimate" };
  await logAccepted(
    client,
    meal(
      [
        {
          said: "a cardamom bun",
          ingredients: [{ food: "cardamom bun", amount: 1, unit: "whole", grams_per_unit: 60, nutrition }],
        },
      ],
      { at: "today 10:30", meal_type: "snack" },
    ),
  );
  await client.use("log_measurement", { kind: "water", value: 1250, unit: "ml" });

  const stock = [
    ["chicken breast", 650, 1, 5.2],
    ["spinach", 200, 2, 1.5],
    ["greek yogurt", 450, -1, 2.1],
    ["eggs", 400, 12, 2.4],
    ["rice", 1000, undefined, 1.9],
    ["olive oil", 700, undefined, 7.5],
    ["broccoli", 350, 6, 0.9],
  ];
  const changes = stock.map(([food, amount, left, price]) => ({
    action: "add",
    food,
    amount,
    unit: "g",
    price,
    expires: left && ago(-left),
  }));
  await client.use("update_pantry", { changes });

  const line = (name, amount, unit, price, pack_amount, pack_unit, waste_pct) => ({
    name,
    amount,
    unit,
    price,
    pack_amount,
    pack_unit,
    waste_pct,
  });
  const target = { kcal: { min: 570, max: 630 }, protein_g: { min: 45 } };
  const chicken = {
    said: "7 oz cooked chicken breast",
    ingredients: [{ food: "chicken breast, cooked", amount: 7, unit: "oz" }],
  };
  const oil = {
    said: "a drizzle of chilli oil",
    ingredients: [
      {
        food: "chilli oil",
        amount: 1,
        unit: "tsp",
        grams_per_unit: 4.5,
        nutrition: { ...nutrition, kcal: 884, protein_g: 0, carbs_g: 0, fat_g: 100 },
      },
    ],
  };
  return {
    draft: ["log_food", meal([chicken, weighed(90, "couscous"), oil], { at: "today 19:15", preview: true })],
    day: ["get_day", {}],
    trends: ["get_trends", { from: ago(20), include: ["micronutrients"] }],
    weight: ["get_profile", {}],
    training: ["get_training", {}],
    pantry: ["get_pantry", {}],
    plan: ["plan_meal", target],
    closest: ["plan_meal", { ...target, foods: [{ food: "salmon" }, { food: "rice" }, { food: "broccoli" }] }],
    cart: [
      "shop",
      {
        action: "propose",
        items: [
          { food: "eggs", amount: 1, unit: "dozen" },
          { food: "salmon", amount: 260, unit: "g" },
          { food: "rice", amount: 500, unit: "g" },
        ],
      },
    ],
    costing: [
      "cost_recipe",
      {
        servings: 12,
        overhead_per_serving: 0.15,
        margin_pct: 65,
        ingredients: [
          line("Carrots", 350, "g", 0.7, 1, "kg", 15),
          line("Walnuts", 120, "g", 2.8, 200, "g"),
          line("Cream cheese", 300, "g", 1.95, 200, "g"),
        ],
      },
    ],
    logged: [
      "log_food",
      meal([weighed(150, "greek yogurt"), weighed(80, "blueberries")], { at: "today 21:00", from_pantry: false }),
    ],
  };
}

// Three recipes, and unless `isPlanned` is false a kept plan from today, with its cart.
export async function fillKitchen(client, isPlanned = true) {
  const grams = (food, amount) => ({ food, amount, unit: "g" });
  const method = ["Cook the rice.", "Fry the rest for ten minutes, and season."];
  for (const [name, servings, ingredients] of [
    ["salmon bowl", 2, [grams("salmon, raw", 280), grams("rice, dry", 150), grams("broccoli, raw", 250)]],
    ["chicken bowl", 2, [grams("chicken breast, raw", 400), grams("rice, dry", 160), grams("spinach, raw", 150)]],
    ["red lentil dal", 4, [grams("red lentils, dry", 300), grams("rice, dry", 300), grams("onion", 220)]],
  ])
    await client.use("save_recipe", { name, servings, ingredients, method, minutes: 30 });
  if (!isPlanned) return;
  const to = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  const { plan_id } = await client.use("plan_meal", { from: "today", to, kcal: { min: 550, max: 750 } });
  await client.use("plan_meal", { keep: plan_id });
  const { cart_id } = await client.use("shop", { action: "propose", plan_id, items: [{ food: "kitchen roll" }] });
  const { confirm_token } = await client.use("shop", { action: "approve", cart_id });
  await client.use("shop", { action: "approve", cart_id, confirm_token });
}

export function eat(client, grams, food, at, more = {}) {
  return client.use("log_food", meal([weighed(grams, food)], { at, ...more }));
}
