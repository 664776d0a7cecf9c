-- The share of its energy by which a helping that nobody measured varies.
create function unstated_spread() returns numeric language sql immutable as $$
  select 0.6
$$;

-- The energy that rests on a part's size, if nobody stated it. Guessing low is no escape: it is at least the usual
-- helping's.
create function unsized_kcal(p_draft draft, p_at integer, p_is_in_dish boolean) returns numeric
language plpgsql stable as $$
declare
  v_statement statement := p_draft.statements[p_at];
  v_choice choice := p_draft.choices[p_at];
  v_part part := p_draft.parts[p_at];
  v_description description := p_draft.descriptions[p_at];
  v_expected expectation := p_draft.shortlists[p_at].expected;
  v_usual numeric;
begin
  if v_description.has_own_size and v_description.hedge is null
     and coalesce((select is_served from units where unit = v_statement.vessel), true) then
    return null;
  elsif v_part.unit_key = 'rest' and (v_choice.measure).sized_by = 'unit' then
    return null;
  elsif v_statement.spoken_kcal is not null or v_statement.how in ('weight', 'volume', 'kept')
     or (v_statement.vessel is null and v_statement.how in ('count', 'implied'))
     or (v_statement.vessel is null and v_statement.how = 'recounted' and v_expected.most_g is not null)
     or (v_statement.vessel is not null and (v_part.base).kind = 'vessel'
         and (v_choice.measure).sized_by in ('unit', 'words'))
     or (v_statement.vessel is not null and (v_choice.food).source in ('user_stated', 'barcode')
         and (v_choice.food).per = 'serving' and v_statement.how is distinct from 'recounted') then
    return null;
  elsif p_is_in_dish or v_description.hedge = 'slight' then
    return v_choice.kcal;
  end if;
  v_usual := usual_grams_in((select known from units known where unit = v_statement.vessel), (v_choice.food).density,
                            v_expected, v_description)
    * coalesce(v_statement.count, case when (v_part.base).kind = 'vessel' then v_part.amount end, 1);
  return v_choice.kcal * greatest(1, ratio(v_usual, bulk_of(v_part, v_choice)));
end $$;

-- A bowl, plate, glass or unstated amount that the caller sized. A counted thing has its amount, and a dish that is
-- spelled out has that of the dish.
create function rule_open_size(p_draft draft) returns finding[] language plpgsql stable as $$
declare
  v_statements statement[] := p_draft.statements;
  v_found finding[] := '{}'::finding[];
  v_item item;
  v_drafts draft[] := drafts_by_item(p_draft);
  v_own draft;
  v_dish statement;
  v_kcal numeric;
  v_part_kcal numeric;
  v_kind text;
  v_is_familiar boolean;
begin
  foreach v_item in array p_draft.items loop
    v_dish := p_draft.dish_statements[v_item.position];
    v_own := coalesce(v_drafts[v_item.position], p_draft);
    v_kcal := null;
    v_kind := case when v_dish.vessel is not null then 'vague_vessel' else 'missing_quantity' end;
    v_is_familiar := true;
    for v_at in v_item.first_part .. v_item.last_part loop
      continue when v_statements[v_at].how in ('weight', 'volume', 'kept') or v_item.from_photo;
      continue when v_dish.how is not null and v_dish.vessel is null and v_statements[v_at].vessel is null
        and v_own.descriptions[v_at].hedge is distinct from 'vague';
      v_part_kcal := unsized_kcal(v_own, v_at, is_dish(v_item) and v_statements[v_at].vessel is null);
      continue when v_part_kcal is null;
      v_kcal := coalesce(v_kcal, 0) + v_part_kcal * case
        when v_statements[v_at].vessel is not null and v_own.shortlists[v_at].expected.kind = 'drink'
        then tolerance('drink_spread') else unstated_spread() end;
      v_kind := case when v_statements[v_at].vessel is not null then 'vague_vessel' else v_kind end;
      v_is_familiar := v_is_familiar and is_familiar_part(v_own, v_at);
    end loop;
    if v_kcal is not null then
      v_found := v_found || gap('doubt', v_kind, v_item.position, v_kcal,
                                gap_question(v_kind, v_item.name, null, guessed_text(v_own, v_item)), null, null,
                                v_is_familiar);
    end if;
  end loop;
  return v_found;
end $$;
