-- Pairs each cooked everyday reading with the raw or dry one whose label is nearest. Cooking moves water, and out of
-- meat some fat, so the yield is the ratio of what stays: protein for animal foods, and energy for plants.
truncate yields;
insert into yields (cooked_key, raw_key, factor)
select distinct on (reading_key(cooked), raw.food) reading_key(cooked), reading_key(raw), round(case
    when (c.food ->> 'protein_g')::numeric >= 5 and raw.overrides ->> 'diet' <> 'vegan' and raw.state = 'raw' and c.food_group !~ '^(Baked|Legumes)'
      then (r.food ->> 'protein_g')::numeric / (c.food ->> 'protein_g')::numeric
    -- Mash and roast potatoes gain energy from their fat, but not starch.
    when made_from.food like '%potato' then (r.food ->> 'carbs_g')::numeric / (c.food ->> 'carbs_g')::numeric
    when raw.state = 'dry' then (r.food ->> 'kcal')::numeric / (c.food ->> 'kcal')::numeric
    -- Fat or sugar added in cooking would make a vegetable seem to shrink without limit.
    else least(greatest((r.food ->> 'kcal')::numeric / (c.food ->> 'kcal')::numeric, 0.6), 1.1) end, 3)
from everyday_readings cooked
  left join (values ('baked potato', 'potato'), ('roast potatoes', 'potato'), ('mashed potatoes', 'potato'), ('mashed sweet potato', 'sweet potato'),
                    ('poached egg', 'egg'), ('toast', 'bread')) made_from (dish, food) on made_from.dish = cooked.food
  join everyday_readings raw on raw.food = coalesce(made_from.food, cooked.food) and (raw.state in ('raw', 'dry') or (raw.food, raw.label) = ('bread', cooked.label))
  join reference_foods c on c.food_id = cooked.food_id join reference_foods r on r.food_id = raw.food_id
where (cooked.state = 'cooked' or made_from.dish is not null) and cooked.food_id <> raw.food_id
order by reading_key(cooked), raw.food,
  (select sum(case when word = any (name_words(cooked.label)) then 2 else -1 end) from unnest(name_words(raw.label) || '{raw}'::text[]) word) desc, raw.position
on conflict do nothing;
