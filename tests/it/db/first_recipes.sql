-- Rows as 0.1.0 stored them: a housemate, a label, another that was corrected once, and a recipe of both.
insert into users (id, username, household_id, timezone) values (20, 'housemate', 1, 'UTC');
insert into foods (id, household_id, kind, name_keys)
values (11, 1, 'food', '{glorp}'), (12, 1, 'food', '{zorb}'), (13, 1, 'recipe', '{jar}');
insert into food_versions (food_id, version, household_id, food, ingredients) values
  (11, 1, 1, '{"name": "glorp", "per": "100g", "kcal": 200, "source": "user_stated"}', null),
  (12, 1, 1, '{"name": "zorb", "per": "100g", "kcal": 100, "source": "user_stated"}', null),
  (12, 2, 1, '{"name": "zorb", "per": "100g", "kcal": 150, "source": "user_stated"}', null),
  (13, 1, 1, '{"name": "jar", "per": "serving", "kcal": 300, "partial": 0, "source": "user_stated"}', '[
    {"name": "glorp", "food_id": "food_11", "amount": 100, "unit": "g", "grams": 100, "bases": 1, "source": "user_stated"},
    {"name": "zorb", "food_id": "food_12", "amount": 100, "unit": "g", "grams": 100, "bases": 1, "source": "user_stated"}]');
