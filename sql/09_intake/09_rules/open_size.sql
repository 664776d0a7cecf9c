-- Has a part that was not weighed or measured a size all the same?
create function has_its_size(
  p_part part, p_choice choice, p_statement statement, p_description description, p_expected expectation
) returns boolean language plpgsql stable as $$
begin
  if p_description.has_own_size and p_description.hedge is null then
    if coalesce((select is_served from units where unit = p_statement.vessel), true) then
      return true;
    end if;
  end if;
  -- "Make that two glasses" keeps the size that was read back.
  return p_statement.spoken_kcal is not null or p_part.keeps_size and p_statement.how = 'count'
    or p_part.unit_key = 'rest' and p_choice.sized_by = 'unit' or case
    when p_statement.vessel is null then p_statement.how in ('count', 'implied')
      or p_statement.how = 'recounted' and p_expected.most_g is not null
    else p_part.unit_kind = 'vessel' and p_choice.sized_by in ('unit', 'words')
      -- The cook has said how many servings the pot makes.
      or (p_choice.food).whole_share > 1 and p_statement.how = 'count'
         and (p_part.unit_key = 'serving' or p_choice.share = 1)
      or (p_choice.food).source in ('user_stated', 'barcode') and (p_choice.food).per = 'serving'
         and p_statement.how is distinct from 'recounted' end;
end $$;

-- The energy that rides on a part's size, if nobody stated it. Guessing low is no escape: it goes by at least the usual
-- helping, or some way toward it where that is only a similar food's.
create function size_spread(
  p_part part, p_choice choice, p_statement statement, p_description description, p_expected expectation
) returns numeric language plpgsql stable as $$
declare
  v_times numeric := 1;
begin
  if has_its_size(p_part, p_choice, p_statement, p_description, p_expected) then
    return null;
  elsif (p_statement.vessel is not null or not p_part.is_in_dish) and p_description.hedge is distinct from 'slight' then
    v_times := greatest(1, ratio(
      usual_grams_in((unit_named(p_statement.vessel)).usual_ml, (p_choice.food).density, p_expected,
                     p_description.size_factor)
        * coalesce(p_statement.count, case when p_part.unit_kind = 'vessel' then p_part.amount end, 1), p_choice.bulk));
    v_times := least(v_times, case when not p_expected.has_same_food then tolerance('unsure_helping_times') end);
  end if;
  return p_choice.kcal * v_times * case when p_statement.vessel is not null and p_expected.kind = 'drink'
    then tolerance('drink_spread') else tolerance('unstated_spread') end;
end $$;

create function size_doubt(
  p_member users, p_item item, p_dish statement, p_parts part[], p_descriptions description[], p_memories memory[],
  p_expectations expectation[], p_choices choice[], p_statements statement[]
) returns finding language plpgsql stable as $$
declare
  v_open record;
begin
  select sum(spread) as spread,
         case when bool_or(coalesce(p_statements[part].vessel, p_dish.vessel) is not null) then 'vague_vessel'
              else 'missing_quantity' end as kind,
         every(is_familiar(p_memories[part], p_parts[part], p_choices[part], p_statements[part])) as is_familiar
  into v_open
  from (select part, size_spread(p_parts[part], p_choices[part], p_statements[part], p_descriptions[part],
                                 p_expectations[part]) as spread
        from generate_series(p_item.first_part, p_item.last_part) part
        where may_lack_size(p_statements[part], p_descriptions[part], p_dish) offset 0) parts
  where spread is not null;
  if v_open.spread is null then
    return null;
  end if;
  return gap('doubt', v_open.kind, p_item.item, v_open.spread, gap_question(
    v_open.kind, p_item.name, null, guessed_text(p_member, p_item, p_choices, p_expectations)), null, null,
    v_open.is_familiar);
end $$;

-- A counted thing has its amount, and a dish that is spelled out has that of the dish.
create function may_lack_size(p_statement statement, p_description description, p_dish statement) returns boolean
language sql immutable as $$
  select case
    when p_statement.how in ('weight', 'volume', 'kept') then false
    when p_statement.vessel is not null then true
    when p_statement.how in ('count', 'implied') then false
    else p_dish.how is null or p_dish.vessel is not null or p_description.hedge = 'vague' end
$$;

-- A bowl, plate, glass or unstated amount that the caller sized.
create function rule_open_size(
  p_member users, p_items item[], p_parts part[], p_descriptions description[], p_memories memory[],
  p_expectations expectation[], p_choices choice[], p_statements statement[], p_dish_statements statement[]
) returns finding[] language plpgsql stable as $$
begin
  return array_remove(array(
    select size_doubt(p_member, p_items[item], p_dish_statements[item], p_parts, p_descriptions, p_memories,
                      p_expectations, p_choices, p_statements)
    from unnest(p_items)
    where not from_photo and (is_dish or may_lack_size(p_statements[first_part], null, null))), null);
end $$;
