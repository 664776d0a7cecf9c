create function whole_recipe_finding(p_part part, p_choice choice, p_anchor anchor) returns finding
language plpgsql stable as $$
begin
  return case when p_part.unit_key in ('whole', 'batch', 'pot', 'recipe') and p_choice.units_eaten >= 1
                   and p_part.keeps_amount is not true
                   and ((p_choice.food).whole_share > 1 or starts_with((p_choice.food).food_id, 'batch_'))
    then gap('contradiction', 'missing_quantity', p_part.item, p_choice.kcal,
             format('Did you have all of the %s, or a share of it?', short_name(p_part.name)),
             'This is the whole recipe, and the user did not say so. If that is your slip, send servings or a '
             'fraction.', null, is_answered(p_anchor, 'missing_quantity')) end;
end $$;

-- The diary knows only the shares that were logged, and others may have eaten from the pot.
create function large_rest_finding(p_part part, p_choice choice) returns finding language plpgsql stable as $$
declare
  v_servings numeric := p_choice.share * p_choice.units_eaten;
  v_times numeric := greatest(v_servings / tolerance('rest_servings'), p_choice.kcal / tolerance('rest_kcal'));
begin
  return case when p_part.unit_key = 'rest' and p_part.keeps_amount is not true and v_times > 1
    then gap('doubt', 'missing_quantity', p_part.item, p_choice.kcal * (1 - 1 / greatest(v_times, v_servings)),
             format('By the diary, the rest of the %s is %s kcal. Did you have all of that, or had others had some?',
                    short_name(p_part.name), round(p_choice.kcal)), null, null, false) end;
end $$;

-- "2 pancakes" is not twice a recipe that serves four, unless the words say "whole" or "all".
create function rule_whole_recipe(p_parts part[], p_anchors anchor[], p_choices choice[], p_occasion occasion)
returns finding[] language plpgsql stable as $$
begin
  return array_remove(array(
    select coalesce(whole_recipe_finding(p_parts[part], p_choices[part], p_anchors[item]),
                    large_rest_finding(p_parts[part], p_choices[part]))
    from unnest(p_choices) where (food).whole_share is not null and not p_occasion.says_all), null);
end $$;
