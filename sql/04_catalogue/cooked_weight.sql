-- What a pot weighs when nobody weighed it.

-- Meat and fish shrink by their yields. Dry grains and pulses swell by theirs, out of the listed liquid if that is
-- about enough, and else out of water that was not listed. Part of the liquid of a cooked dish boils away. Null if an
-- ingredient has no weight.
create function estimated_cooked_g(p_parts jsonb) returns numeric language plpgsql stable as $$
begin
  return (
    select case when is_weighed then round(solids + case
      when liquid >= tolerance('pot_liquid_share') * absorbed
        then greatest(liquid * (1 - case when is_cooked then tolerance('pot_steam_share') else 0 end),
                      least(absorbed, liquid))
      else absorbed + liquid * (1 - tolerance('pot_steam_share')) end, -1) end
    from (select every(grams is not null) as is_weighed, bool_or(factor > 1 or is_flesh) as is_cooked,
                 coalesce(sum(grams * case when is_flesh then least(factor, 1) else 1 end)
                          filter (where not is_liquid), 0) as solids,
                 coalesce(sum(grams) filter (where is_liquid), 0) as liquid,
                 coalesce(sum(grams * (factor - 1)) filter (where factor > 1), 0) as absorbed
          from (select name, reading_id, coalesce(grams, ml, amount * ml_in(unit_key(unit, null, 'unit'))) as grams
                from jsonb_to_recordset(p_parts)
                  as (name text, reading_id text, grams numeric, ml numeric, amount numeric, unit text)) part
            left join readings reading on reading.id = part.reading_id left join concepts on concepts.id = concept,
            lateral (select avg(factor) as factor from yields where raw_key = stock_key) cooking,
            lateral (select (factor < 1 and diet in ('meat', 'pescatarian')) is true as is_flesh,
                            (kind = 'drink' or 'poured' = any (kitchen_tags_of(part.name, null))) is true
                              as is_liquid offset 0) its) sums);
end $$;

-- A recipe or batch with no weight, given the one that it likely has.
create function with_estimated_weight(p_member users, p_food food) returns food language plpgsql stable as $$
declare
  v_parts jsonb := (latest_version((household_row(p_member, p_food.food_id)).id)).ingredients;
begin
  p_food.serving_g := ratio(nullif(estimated_cooked_g(v_parts), 0), p_food.whole_share);
  return p_food;
end $$;
