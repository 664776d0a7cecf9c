-- What part a food plays on a plate.

-- Null for what nobody eats by the portion: spices, onions, sauces, flour, sugar, stock and most drinks.
create function plate_role(p_tags text[], p_gram nutrients) returns text language sql immutable as $$
  select case
    when p_gram.kcal < 0.1 or p_gram.alcohol_g > 0.005 or 'not_a_portion' = any (p_tags)
      or ('beverage' = any (p_tags) and not 'nourishing_drink' = any (p_tags)) then null
    when 'cooking_fat' = any (p_tags) or (p_gram.fat_g >= 0.6 and coalesce(p_gram.protein_g, 0) < 0.03) then 'fat'
    when 'side_only' = any (p_tags)
      or ('from_the_dairy' = any (p_tags) and (p_gram.kcal > 2.5 or p_gram.protein_g < 0.07)) then 'extra'
    when 'flesh' = any (p_tags) then 'protein'
    when p_tags @> '{from_the_garden,aromatic}' then null
    when p_tags @> '{from_the_garden,preserved}' then 'extra'
    when p_tags @> '{from_the_garden,starchy}' then 'starch'
    when 'from_the_garden' = any (p_tags) and p_gram.protein_g < 0.1 then 'vegetable'
    when p_gram.protein_g >= 0.05 and kcal_per_gram('protein_g') * p_gram.protein_g >= 0.19 * p_gram.kcal
      and not 'grain_based' = any (p_tags) and p_gram.fat_g < 0.35 then 'protein'
    when 'ready_meal' = any (p_tags) then 'starch'
    when p_gram.fat_g < 0.14 and kcal_per_gram('carbs_g') * p_gram.carbs_g >= 0.55 * p_gram.kcal
      and coalesce(kcal_per_gram('sugar_g') * p_gram.sugar_g, 0) < 0.22 * p_gram.kcal then 'starch'
    else 'extra' end
$$;

-- A usual helping, by weight for a watery food and by energy for a dense one, so that it holds raw or cooked.
create function usual_grams(p_role text, p_kcal_per_gram numeric) returns numeric language sql immutable as $$
  select greatest(1, round(least(
    case p_role when 'protein' then 160 when 'starch' then 250 when 'vegetable' then 130 when 'fat' then 10
                when 'extra' then 130 else 20 end,
    ratio(case p_role when 'protein' then 280 when 'starch' then 230 when 'fat' then 70 else 140 end,
          p_kcal_per_gram))))
$$;
