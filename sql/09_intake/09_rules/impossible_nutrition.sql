-- The caller's figures, where no food could have them.
create function rule_impossible_nutrition(p_choices choice[]) returns finding[] language plpgsql stable as $$
begin
  return array(
    select fault('impossible_nutrition', item, message)
    from (select item, impossibility(food, coalesce((food).serving_g, ratio(grams, share))) as message
          from unnest(p_choices) where origin = 'caller' offset 0) figures
    where message is not null);
end $$;
